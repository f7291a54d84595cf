"""The bundled model on synthetic speech, in a voice that it has never heard, at 8 kHz with noise.

    python benchmarks/synthetic_speech.py DATA/spokencall

It prints its WER on the shared task's sentences beside faster-whisper's, and its verdicts on one-word answers.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from callasr import Assessor, Course, Recognizer
from callasr.asr.peers import open_peer
from callasr.augment import AugmentSettings
from callasr.corpora.voices import Script, VoiceSettings, speak
from callasr.formats.answers import read_answers
from callasr.formats.course import Exercise
from callasr.jobs import Jobs
from callasr.metrics.wer import word_errors
from callasr.records import Utterance
from callasr.text.normalise import UNKNOWN

ROOM = AugmentSettings(speed=(1, 1), reverberation=0, noise=1, snr=(10, 20), narrowband=1, padding=0.5)
VOICE = VoiceSettings(voices=("en_GB-cori-high",), pitch=(0.95, 1.15), slowness=(0.95, 1.2), accented=0.5, room=ROOM)
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def task_sentences(data: Path, count: int, folder: Path) -> None:
    answers = read_answers(data / "scst1_testData_annotated.csv", require=("Prompt", "Transcription"))
    clear = [answer for answer in answers if answer.transcription and UNKNOWN not in answer.transcription]
    scripts = [Script(a.id, str(a.transcription), a.prompt) for a in clear[:: len(clear) // count][:count]]
    spoken = speak(scripts, folder, VOICE, 1, Jobs(1))
    course, started = Course.load(data / "referenceGrammar_v2.8.6.xml"), time.perf_counter()
    systems = {"callasr": Recognizer(course=course)}
    print(f"The grammar's graph and the model were ready in {time.perf_counter() - started:.0f} s")
    for name, system in {**systems, "faster-whisper base.en": open_peer("whisper:base.en")}.items():
        heard = {item.id: system.recognize(Path(item.audio), item.prompt)[0].text for item in spoken}
        print(f"{name}: {word_errors({script.id: script.text for script in scripts}, heard).total}")


def digits(repeats: int, folder: Path) -> None:
    """Each recording answers its own prompt rightly, and the nine others wrongly."""
    scripts = [Script(f"{digit}{turn}", digit) for digit in DIGITS for turn in range(repeats)]
    spoken: list[Utterance] = speak(scripts, folder, replace(VOICE, accented=0.3), 2, Jobs(1))
    accepted: dict[bool, list[bool]] = {True: [], False: []}
    with Assessor(Course(Exercise(f"Say: {n}", (digit,)) for n, digit in enumerate(DIGITS))) as assessor:
        for item in spoken:
            for number, digit in enumerate(DIGITS):
                accepted[digit == item.text].append(assessor.assess(f"Say: {number}", Path(item.audio)).accept)
    for name, verdicts in (("right", accepted[True]), ("wrong", accepted[False])):
        print(f"Digits, {name} answers accepted: {sum(verdicts)} of {len(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of the shared task's files")
    parser.add_argument("--sentences", type=int, default=90)
    parser.add_argument("--repeats", type=int, default=9, help="of each digit")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if args.sentences:
            task_sentences(args.data, args.sentences, Path(name, "sentences"))
        if args.repeats:
            digits(args.repeats, Path(name, "digits"))


if __name__ == "__main__":
    main()
