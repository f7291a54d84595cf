"""Finding the thresholds, weights and bigrams of the three systems (Ateeq et al., sections 3.4 to 3.6)."""

import time
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from scipy.sparse import csr_array

from callasr.course import Course
from callasr.judge.rules.decision import Rules, bigrams, majority, rejected_outright, similar_enough
from callasr.judge.rules.evidence import Evidence, prepare
from callasr.judge.rules.genetic import Population, Search, evolve
from callasr.metrics.task import Floats, measures, outcome
from callasr.progress import log
from callasr.records import Answer, Label


def incorrect_bigrams(course: Course, answers: Iterable[Answer]) -> list[str]:
    """Bigrams of answers with the right meaning but faulty language, which no response and no right answer has."""
    faulty: set[str] = set()
    right = {response for exercise in course for response in exercise.responses}
    for answer in answers:
        if answer.label and (answer.label.language or answer.label.meaning):
            (right if answer.label.language else faulty).add(answer.transcription or answer.nbest[0].text)
    suspect, sound = ({pair for text in texts for pair in bigrams(prepare(text))} for texts in (faulty, right))
    return sorted(suspect - sound)


class Tuner:
    """Searches for the rules that do best on labelled evidence."""

    def __init__(self, evidence: Evidence, labels: Sequence[Label], search: Search, irej_floor: float) -> None:
        self._evidence, self._search, self._irej_floor = evidence, search, irej_floor
        self._random = np.random.default_rng(0)
        # For each answer, a row that says under which of CA, PFA and GFA it would count if accepted.
        self._kinds = np.array(
            [[outcome(label, True) == kind for kind in ("CA", "PFA", "GFA")] for label in labels], float
        )
        # Many answers are alike, so the searches try each distinct one once.
        open_rows = ~rejected_outright(evidence)
        self._distinct, places = np.unique(evidence.similarities[open_rows], axis=0, return_inverse=True)
        self._distinct_kinds = np.zeros((len(self._distinct), 3))
        np.add.at(self._distinct_kinds, places.ravel(), self._kinds[open_rows])

    def thresholds(self) -> Rules:
        """System 1: equal weights, and the thresholds with the best Dfull on a grid."""
        weights = [1 / self._evidence.recognisers] * (3 * self._evidence.recognisers)
        grid = np.array([[*weights, *thresholds] for thresholds in product(np.linspace(0, 1, 21), repeat=3)])
        scores = [self._fitness(self._accepted(part), "Dfull") for part in np.array_split(grid, 100)]
        return Rules(grid[np.nan_to_num(np.concatenate(scores)).argmax()].tolist(), [])

    def weights(self) -> Rules:
        """System 2: weights and thresholds from the first genetic search."""
        start = time.process_time()
        best = evolve(
            self._random.random((self._search.population, 3 * self._evidence.recognisers + 3)),
            lambda population: self._fitness(self._accepted(population)),
            lambda genes: self._random.random(len(genes)),
            self._search,
            self._random,
            _with_unit_weights,
        )
        log.info(f"Genetic search for weights and thresholds: {time.process_time() - start:.1f} CPU seconds")
        return Rules(best.tolist(), [])

    def refine(self, rules: Rules, candidates: Sequence[str]) -> Rules:
        """System 3: the rules, with those candidate bigrams that the second genetic search keeps."""
        if not candidates:
            return rules
        start = time.process_time()
        accepted = rules.accepts(self._evidence)
        holds = _incidence([text for texts in self._evidence.texts for text in texts], candidates)
        recognisers = self._evidence.recognisers
        at_stake = accepted & majority(holds.sum(axis=1).reshape(-1, recognisers) > 0)
        holds, kinds = holds[np.flatnonzero(np.repeat(at_stake, recognisers))], self._kinds[at_stake]
        before = self._kinds[accepted].sum(axis=0)[:, None]

        # The paper drops a bigram only if that raises D. So all start listed, and those that change nothing stay.
        active = np.flatnonzero(holds.sum(axis=0))
        holds = holds[:, active]

        def fitness(population: Population) -> Floats:
            flagged = (holds @ population.T > 0).reshape(len(kinds), recognisers, len(population))
            return self._fitness(before - kinds.T @ majority(flagged))

        kept = np.ones(len(candidates))
        if len(active):
            population = np.ones((self._search.population, len(active)))
            kept[active] = evolve(population, fitness, lambda genes: 1 - genes, self._search, self._random)
        log.info(f"Genetic search among {len(candidates)} bigrams: {time.process_time() - start:.1f} CPU seconds")
        return Rules(rules.chromosome, [pair for pair, keep in zip(candidates, kept, strict=True) if keep])

    def _accepted(self, population: Population) -> Floats:
        return self._distinct_kinds.T @ similar_enough(self._distinct, population)

    def _fitness(self, accepted: Floats, measure: str = "D") -> Floats:
        ca, pfa, gfa = accepted
        right, plain, gross = self._kinds.sum(axis=0)
        # Half a false reject keeps D finite, so that judges without any are still ranked by what they reject.
        scores = measures(ca, np.maximum(right - ca, 0.5), plain + gross - pfa - gfa, pfa, gfa)
        return np.where(scores["IRej"] >= self._irej_floor, scores[measure], 0.0)


def _with_unit_weights(population: Population) -> Population:
    weights = population[:, :-3].reshape(len(population), 3, -1)
    weights = weights / weights.sum(axis=2, keepdims=True)
    return np.hstack([weights.reshape(len(population), -1), population[:, -3:]])


def _incidence(texts: Sequence[str], candidates: Sequence[str]) -> csr_array:
    columns = {pair: column for column, pair in enumerate(candidates)}
    cells = [(row, columns[pair]) for row, text in enumerate(texts) for pair in bigrams(text) if pair in columns]
    places = np.array(cells, dtype=int).reshape(-1, 2).T
    return csr_array((np.ones(len(cells)), tuple(places)), shape=(len(texts), len(candidates)))
