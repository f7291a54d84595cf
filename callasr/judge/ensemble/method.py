"""Training, storing and applying the ensemble."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from callasr.course import Course
from callasr.errors import InputError, require_extra
from callasr.judge.base import Judge, Scored, exercise_of, require_labels, with_exercise
from callasr.judge.cleaning import clean
from callasr.judge.ensemble.features.language_models import AnswerModels
from callasr.judge.ensemble.features.table import NAMES, CourseFeatures, features_of, responses_of
from callasr.judge.ensemble.features.vectors import Matrix
from callasr.judge.ensemble.reference import Response, right_answers
from callasr.judge.ensemble.voting import Voters
from callasr.judge.folds import speaker_folds
from callasr.judge.selection import SelectionSettings, select
from callasr.progress import log
from callasr.records import Answer, Hypothesis
from callasr.settings import build

_FOLDS = 6
_HEADER = "ensemble.json"


@dataclass(frozen=True)
class EnsembleSettings(SelectionSettings):
    balanced: float = 0.5
    lenient: float = 0.35

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.lenient <= self.balanced < 1:
            raise InputError("the thresholds must lie between 0 and 1, with lenient no higher than balanced.")


class EnsembleJudge(Judge):
    method = "ensemble"

    def __init__(
        self, course: Course, settings: EnsembleSettings, features: CourseFeatures, models: AnswerModels, voters: Voters
    ) -> None:
        super().__init__(course)
        self.settings = settings
        self._features, self._models, self._voters = features, models, voters

    @property
    def selected_features(self) -> list[str]:
        return [NAMES[column] for column in self._voters.arrays["columns"]]

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        """Each recogniser's 1-best is an example, so that the judge suits whichever of them it is later given."""
        _require_libraries()
        from callasr.judge.ensemble.training import Examples, train_voters

        chosen = build(EnsembleSettings, settings)
        require_labels(answers, cls.method, least=10)
        rows, texts = zip(*((row, text) for row, answer in enumerate(answers) for text in _heard(answer)), strict=True)
        right = np.array([bool(answer.label and answer.label.language) for answer in answers])[list(rows)]
        folds = speaker_folds(answers, _FOLDS)[list(rows)]
        features, responses = features_of(course), responses_of(texts)
        exercises = [exercise_of(answers[row]) for row in rows]
        table = np.hstack([_out_of_fold(responses, right, folds), features.measure(exercises, responses)])
        voters = train_voters(Examples(table, right, folds))
        judge = cls(course, chosen, features, AnswerModels.train(responses, right.tolist()), voters)
        log.info(
            f"Trained on {len(table)} transcripts, and kept {len(judge.selected_features)} of {len(NAMES)} features"
        )
        return judge

    def threshold(self, strictness: str) -> float:
        return getattr(self.settings, strictness)

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        return self.votes(answers)["Ensemble"]

    def votes(self, answers: Sequence[Answer]) -> dict[str, list[Scored]]:
        """The scores of LR, SVC, RF and XGB, and of the Ensemble."""
        answers = [with_exercise(answer, self.course) for answer in answers]
        selected = [self._select(answer) for answer in answers]
        responses = responses_of([hypothesis.text for hypothesis in selected])
        exercises = [exercise_of(answer) for answer in answers]
        table = np.hstack([self._models.scores(responses), self._features.measure(exercises, responses)])
        return {
            name: [Scored(*pair) for pair in zip(selected, probabilities.tolist(), strict=True)]
            for name, probabilities in self._voters.probabilities(table).items()
        }

    def _select(self, answer: Answer) -> Hypothesis:
        responses = right_answers(exercise_of(answer)) if len(answer.nbest) > 1 else ()
        return select(answer.nbest, responses, self.settings.top, lambda text: clean(text).text)

    def write(self, folder: Path) -> None:
        header = {"settings": asdict(self.settings), "course": self.course.digest, "features": self.selected_features}
        (folder / _HEADER).write_text(json.dumps(header, indent=1))
        shutil.copytree(self._features.folder, folder / "course", ignore=shutil.ignore_patterns(".*"))
        self._models.write(folder)
        self._voters.write(folder)

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        _require_libraries()
        header = json.loads((folder / _HEADER).read_bytes())
        # Models of another course would take the new course's responses for mistakes.
        features = (
            CourseFeatures(course, folder / "course") if header["course"] == course.digest else features_of(course)
        )
        models = AnswerModels.read(folder, AnswerModels.names)
        return cls(course, build(EnsembleSettings, header["settings"]), features, models, Voters.read(folder))


def _require_libraries() -> None:
    for library in ("gensim", "spacy", "xgboost"):
        require_extra(library, "papers")


def _heard(answer: Answer) -> list[str]:
    return list(dict.fromkeys(nbest[0].text for nbest in (answer.nbest, *answer.others)))


def _out_of_fold(responses: Sequence[Response], right: np.ndarray, folds: np.ndarray) -> Matrix:
    """Scores from models that never saw the speaker, as will be so for every answer that is judged later."""
    scores = np.empty((len(responses), len(AnswerModels.names)))
    for fold in np.unique(folds):
        held_out, rest = np.flatnonzero(folds == fold).tolist(), np.flatnonzero(folds != fold).tolist()
        models = AnswerModels.train([responses[row] for row in rest], right[rest].tolist())
        scores[held_out] = models.scores([responses[row] for row in held_out])
    return scores
