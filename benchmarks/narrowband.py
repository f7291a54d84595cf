"""The bundled model at 8 kHz, on voices that it has never heard.

    python benchmarks/narrowband.py DATA

It prints the WER on the shared task's sentences in a synthetic voice with noise, beside faster-whisper's, and the
verdicts on one-word answers, synthetic and real.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from peer_cache import peer_transcripts

from callasr import Assessor, Course, Recognizer
from callasr.asr.hmm import Hmm, read_alignments
from callasr.asr.model import Model
from callasr.asr.train.dnn.aligning import align
from callasr.asr.train.dnn.feature_store import FeatureSettings, extract_features
from callasr.audio import SAMPLE_RATE, Samples, read_utterance
from callasr.augment import AugmentSettings, narrowband
from callasr.cache import cached
from callasr.corpora.voices import Script, VoiceSettings, speak
from callasr.course import Exercise
from callasr.files import digest
from callasr.formats.answers import read_answers
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.jobs import Jobs
from callasr.metrics.wer import word_errors
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.records import Utterance
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import NUMBERS

ROOM = AugmentSettings(speed=(1, 1), reverberation=0, noise=1, snr=(10, 20), narrowband=1, padding=0.5)
VOICE = VoiceSettings(voices=("en_GB-cori-high",), pitch=(0.95, 1.15), slowness=(0.95, 1.2), accented=0.5, room=ROOM)
PEER = "whisper:base.en"
DIGITS = NUMBERS[:10]


def spoken(scripts: list[Script], voice: VoiceSettings, seed: int) -> list[Utterance]:
    """Cached, as the voice is slow."""

    def record(folder: Path) -> None:
        write_data_dir(folder, speak(scripts, folder / "audio", voice, seed, Jobs(1)))

    return read_data_dir(cached(f"benchmark-speech/{digest(scripts, voice, seed)}", record))


def task_sentences(data: Path) -> None:
    answers = read_answers(data / "scst1_testData_annotated.csv", require=("Prompt", "Transcription"))
    clear = [answer for answer in answers if answer.transcription and UNKNOWN not in answer.transcription]
    utterances = spoken([Script(a.id, str(a.transcription), a.prompt) for a in clear[::5]], VOICE, 1)
    systems = {PEER: peer_transcripts(PEER, utterances)}
    course, started = Course.load(data / "referenceGrammar_v2.8.6.xml"), time.perf_counter()
    with Recognizer(course=course) as recognizer:
        print(f"The grammar's graph and the model were ready in {time.perf_counter() - started:.0f} s")
        systems["callasr"] = {u.id: recognizer.recognize(Path(u.audio), u.prompt)[0].text for u in utterances}
    for name, heard in systems.items():
        print(f"{name}, {len(heard)} sentences: {word_errors({u.id: str(u.text) for u in utterances}, heard).total}")


def synthetic_digits() -> list[tuple[str, Samples]]:
    scripts = [Script(f"{digit}{turn}", digit) for digit in DIGITS for turn in range(9)]
    utterances = spoken(scripts, replace(VOICE, accented=0.3), 2)
    heard = peer_transcripts(PEER, utterances)
    print(f"{PEER} hears {sum(heard[u.id] == u.text for u in utterances)} of {len(utterances)} synthetic digits")
    return [(str(item.text), read_utterance(item)) for item in utterances]


def real_digits(data_dir: Path, folder: Path) -> list[tuple[str, Samples]]:
    """Every word of the learners' strings of digits, cut out by forced alignment and passed through 8 kHz."""
    strings = [item for item in read_data_dir(data_dir) if set(str(item.text).split()) <= set(DIGITS)]
    model, rng, cuts = Model.load(), np.random.default_rng(0), []
    folder.mkdir()
    extract_features(strings, folder, FeatureSettings(copies=0), Jobs(1), model)
    align(folder, model, folder, {}, Jobs(1))
    alignments, silence, sounds = read_alignments(folder), Hmm(folder).silence(), cmu_pronunciations(DIGITS)
    for item in strings:
        samples, alignment = read_utterance(item), alignments[item.id]
        starts = [round(start * SAMPLE_RATE) for start in alignment.starts] + [len(samples)]
        phones = iter([number for number, pdfs in enumerate(alignment.pdfs) if pdfs != silence])
        for digit in str(item.text).split():
            own = [next(phones) for _ in sounds[digit][0]]
            first, last = own[0], own[-1] + 1
            # A pause on either side belongs to the cut, a neighbouring word does not.
            first -= first > 0 and alignment.pdfs[first - 1] == silence
            last += last < len(alignment.pdfs) and alignment.pdfs[last] == silence
            cuts.append((digit, narrowband(np.pad(samples[starts[first] : starts[last]], SAMPLE_RATE // 5), rng)))
    return cuts


def judge_digits(kind: str, recordings: list[tuple[str, Samples]]) -> None:
    """Each recording answers its own prompt rightly, and the nine others wrongly."""
    accepted: dict[bool, list[bool]] = {True: [], False: []}
    with Assessor(Course(Exercise(f"Say: {n}", (digit,)) for n, digit in enumerate(DIGITS))) as assessor:
        for said, samples in recordings:
            for number, digit in enumerate(DIGITS):
                accepted[digit == said].append(assessor.assess(f"Say: {number}", samples).accept)
    for name, verdicts in (("right", accepted[True]), ("wrong", accepted[False])):
        print(f"{kind} digits, {name} answers accepted: {sum(verdicts)} of {len(verdicts)}")


def main() -> None:
    parts = ["sentences", "synthetic-digits", "real-digits"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds spokencall/ and speechocean762/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    if "sentences" in args.only:
        task_sentences(args.data / "spokencall")
    if "synthetic-digits" in args.only:
        judge_digits("Synthetic", synthetic_digits())
    if "real-digits" in args.only:
        with tempfile.TemporaryDirectory() as name:
            judge_digits("Real", real_digits(args.data / "speechocean762/test", Path(name, "real")))


if __name__ == "__main__":
    main()
