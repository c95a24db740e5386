def test_lesson(verify, paper):
    verify({"gain-outlook": paper.gain([[3, 2], [0, 4], [2, 3]])})
