"""Does the prompt LM help? The bundled model's word errors and repaired mistakes, with and without it.

    python benchmarks/prompt_lm.py exp/spokencall/speech/data/2017_test --task DIR
    python benchmarks/prompt_lm.py DIR/speechocean762/test

With --task, the course is the shared task's grammar, and the wrong answers are those that its labels call so.
Otherwise each recording gets an exercise of its own. For half of them that lists the sentence that was read, and for
the others a sentence that is one sound, ending, article or small word away, so that the reader makes a mistake.
"""

import argparse
import random
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from mistakes_trials import RIGHT, listed_trials

from callasr.asr.decode.decoder import Decoder
from callasr.asr.hmm import Hmm
from callasr.asr.language.folder import LanguageSources, build_language, language_folder
from callasr.asr.language.lm_recipe import LanguageSettings
from callasr.asr.listening.listeners import Listeners
from callasr.asr.model import Model
from callasr.audio import stream_utterance
from callasr.corpora.spokencall import SpokenCall
from callasr.course import Course
from callasr.formats.datadir import read_data_dir
from callasr.papers import prompt_lm
from callasr.papers.layout import grid
from callasr.progress import track
from callasr.records import Exercise, Utterance


def read_aloud(utterances: Sequence[Utterance]) -> tuple[Course, list[Utterance], set[str]]:
    """The course, the utterances with their exercises, and the ids of the wrong answers."""
    draw, prompted, wrong = random.Random(0), [], set()
    for utterance, trials in groupby(listed_trials(utterances), lambda trial: trial.utterance):
        listed = {trial.change: trial.listed for trial in trials}
        read = listed.pop(RIGHT)
        if listed and draw.random() < 0.5:
            read = draw.choice(list(listed.values()))
            wrong.add(utterance.id)
        prompted.append(replace(utterance, exercise=Exercise(utterance.id, (read,))))
    return Course(one.exercise for one in prompted), prompted, wrong


def shared_task(utterances: Sequence[Utterance], task: SpokenCall) -> tuple[Course, list[Utterance], set[str]]:
    course = Course.load(task.grammar)
    wrong = {answer.id for answer in task.answers("2017_test") if not answer.label.language}
    return course, [replace(one, exercise=course.find(one.prompt)) for one in utterances], wrong


def systems(course: Course, scratch: Path) -> dict[str, tuple[Decoder, bool, str | None]]:
    """By name: the decoder, whether it is told the exercise, and the system that it is compared with."""
    joint, alone = Model.load(), Model.load(fast=True)
    hmm, general = Hmm(alone.folder), language_folder(alone)

    def with_ngrams(name: str, settings: LanguageSettings) -> Decoder:
        build_language(scratch / name, hmm.tree, hmm.transitions, settings, LanguageSources(), course)
        return Decoder(alone, scratch / name, made_for_course=True)

    fast, both = Decoder(alone, general), Decoder(joint, general)
    mistaken = with_ngrams("mistaken", LanguageSettings())
    right = with_ngrams("right", LanguageSettings(mistake_weight=0))
    names = "DNN-HMM, general English", "DNN-HMM, the course's generic LM", "Both listeners, general English"
    return {
        names[0]: (fast, False, None),
        "… + the exercise (`--fast`)": (fast, True, names[0]),
        names[1]: (mistaken, False, names[0]),
        "… + prompt LM": (mistaken, True, names[1]),
        "… + prompt LM, both of right answers alone": (right, True, names[1]),
        names[2]: (both, False, names[0]),
        "… + the exercise (default)": (both, True, names[2]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a Kaldi data dir")
    parser.add_argument("--task", type=Path, help="the shared task's files, if the data is its 2017 test set")
    args = parser.parse_args()
    found = read_data_dir(args.data)
    course, utterances, wrong = shared_task(found, SpokenCall(args.task)) if args.task else read_aloud(found)
    with tempfile.TemporaryDirectory() as scratch:
        compared, listeners = systems(course, Path(scratch)), Listeners(Model.load())
        heard: dict[str, dict[str, str]] = {name: {} for name in compared}
        for utterance in track(utterances, "Decoding"):
            pieces = list(listeners.hear(stream_utterance(utterance)))  # once, as the networks take most time
            for name, (decoder, is_told, _) in compared.items():
                heard[name][utterance.id] = decoder.read(pieces, utterance.exercise if is_told else None, 1)[0][0].text
    said = [prompt_lm.Said(u.id, u.text, set(u.exercise.responses), u.id in wrong, u.speaker) for u in utterances]
    results = {name: prompt_lm.measures(said, texts) for name, texts in heard.items()}
    words, mistakes, listed = next(iter(results.values()))
    print(
        f"{len(said):,} recordings: {len(mistakes.references)} wrong answers, and {len(listed.references)} listed ones."
    )
    print(f"{prompt_lm.METHOD}Intervals resample {words.resampled_unit}.\n")
    rows = ([name, *prompt_lm.cells(results[name], results.get(other))] for name, (_, _, other) in compared.items())
    print(grid(["Recogniser", *prompt_lm.COLUMNS], rows))


if __name__ == "__main__":
    main()
