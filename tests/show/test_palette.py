from dtlearn.show import palette


def test_a_course_class_keeps_its_style_in_a_subset():
    whole = palette.styles(["virginica", "setosa", "versicolor"])
    assert list(whole) == ["setosa", "versicolor", "virginica"]
    assert palette.styles(["virginica"]) == {"virginica": whole["virginica"]}
    assert palette.styles(["Yes"])["Yes"] == palette.styles(["No", "Yes"])["Yes"]


def test_other_classes_go_by_sorted_position():
    assert palette.styles([10, -1, 2, 2]) == {
        c: palette.style(i) for i, c in enumerate([-1, 2, 10])
    }


def test_classes_differ_in_shape_as_well_as_colour():
    assert len({palette.style(place).marker for place in range(8)}) == 8
    assert len({palette.style(place) for place in range(56)}) == 56
