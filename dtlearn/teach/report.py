"""What a class's check results add up to, as a spreadsheet and one page."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from dtlearn import course
from dtlearn.teach import files
from dtlearn.teach.handins import HandIns, Student, read_folder
from dtlearn.tutor.record import CORRECT, INCORRECT, NOT_ATTEMPTED

SHEET, PAGE = "class-report.csv", "class-report.html"
NOT_PROOF = (
    "Saved results show practice and are not proof for a grade: "
    "a student can copy a solution or edit a saved output."
)


@dataclass
class Tally:
    """One exercise across the class. Every count is of students."""

    name: str
    title: str = ""
    lesson: str = ""  # none, if this release of the course has no such exercise
    outcomes: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    gave_up: int = 0  # left it blank, and got nothing later in its lesson right

    @property
    def stopped(self) -> int:
        return self.outcomes[INCORRECT] + self.gave_up


def write_report(folder: Path, out: Path, overwrite: bool = False) -> HandIns:
    files.check_free(out, [SHEET, PAGE], overwrite)
    found = read_folder(folder, ignore=(SHEET, PAGE))
    if not found.students:
        reasons = [f"\n  {file!r}: {why}" for file, why in found.skipped.items()][:10]
        raise ValueError(
            f"No notebook in {folder} holds check results. Students should run their lessons "
            f"and save before handing in.{''.join(reasons)}"
        )
    exercises = tally(found.students)
    page = files.TEMPLATES.get_template("report.html").render(
        title="Class report",
        found=found,
        exercises=exercises,
        mistakes=commonest_mistakes(found.students, exercises),
        not_proof=NOT_PROOF,
    )
    files.write(out, {SHEET: _sheet(found.students, [e.name for e in exercises]), PAGE: page})
    return found


def tally(students: list[Student]) -> list[Tally]:
    """The exercises that anyone has a result for: the course's in order, then unknown ones."""
    seen = {name for student in students for name in student.results}
    known = [
        Tally(name, title, lesson.key)
        for lesson in course.lessons()
        for name, title in (lesson.exercises | lesson.retired).items()
    ]
    tallies = [each for each in known if each.name in seen]
    tallies += [Tally(name) for name in sorted(seen - {each.name for each in known})]
    for student in students:
        stops: dict[str, Tally] = {}  # by lesson: the first exercise after the last correct one
        for exercise in tallies:
            if (result := student.results.get(exercise.name)) is None:
                continue
            recovered = result.status == CORRECT and result.mistakes
            exercise.outcomes["recovered" if recovered else result.status] += 1
            exercise.mistakes.update(sorted(result.mistakes))
            if result.status == CORRECT:
                stops.pop(exercise.lesson, None)
            elif exercise.lesson:
                stops.setdefault(exercise.lesson, exercise)
        for exercise in stops.values():
            exercise.gave_up += student.results[exercise.name].status == NOT_ATTEMPTED
    return tallies


def commonest_mistakes(
    students: list[Student], exercises: list[Tally]
) -> list[tuple[str, int, Counter[str]]]:
    """The top kinds of mistake: how many students made each anywhere, and on each exercise."""
    made: Counter[str] = Counter()
    for student in students:
        made.update(sorted({kind for r in student.results.values() for kind in r.mistakes}))
    return [
        (kind, n, Counter({e.name: e.mistakes[kind] for e in exercises if kind in e.mistakes}))
        for kind, n in made.most_common(10)
    ]


def _sheet(students: list[Student], names: list[str]) -> str:
    rows: list[list] = [["student", "exercises correct", *names, "notebooks"]]
    for student in students:
        statuses = [student.results[n].status if n in student.results else "" for n in names]
        notebooks = " | ".join(student.notebooks)
        rows.append([student.name, statuses.count(CORRECT), *statuses, notebooks])
    return files.spreadsheet(rows)
