"""An acoustic recipe's RESULTS.md, from the decode folders under its exp folder."""

from dataclasses import replace
from pathlib import Path

from callasr.asr.language.graph import WORDS
from callasr.errors import InputError
from callasr.formats.keyed import read_keyed
from callasr.lm.coverage import unknown_words
from callasr.metrics.wer import WordErrors, score_files
from callasr.papers.layout import NOTHING, grid
from callasr.stages import common_sources, fingerprint

_SYSTEMS = {
    "mono": "GMM, monophones",
    "tri": "GMM, triphones",
    "lda": "GMM, LDA+MLLT",
    "sat": "GMM, SAT",
    "fbank": "DNN on filterbanks",
    "encoder": "DNN on the frozen encoder",
    "joint": "The DNN and the second listener, jointly",
    "bundled": "Bundled DNN, general English",
    "bundled_joint": "Bundled DNN and the second listener, jointly",
}


def wer_table(exp: Path) -> str:
    reference = exp / "data/test"
    folders = {text.parent.name: text.parent for text in sorted(exp.glob("decode/*/text"))}
    if not folders:
        raise InputError("nothing is decoded here yet. Run the recipe's decoding stages.", exp)
    # The rows of one table come from the same data and the same earlier stages.
    common_sources(exp, {path: fingerprint(path) for path in (reference, *folders.values())})
    speaker_groups = read_keyed(reference / "spk2group") if (reference / "spk2group").exists() else {}
    group_of = {speaker: group for speaker, (_, group) in speaker_groups.items()}
    groups = sorted(set(group_of.values()), reverse=True)
    columns = ["System", "WER", "95% interval", *map(str.capitalize, groups), "Oracle of 2", "Oracle of 10"]
    rows = []
    for name in sorted(folders, key=lambda name: [*_SYSTEMS, name].index(name)):
        errors = score_files(reference, folders[name])
        by_group = replace(errors, speakers={id_: group_of.get(who, "") for id_, who in errors.speakers.items()})
        rates = [by_group.by_speaker[group].wer for group in groups] + [_oracle(errors, 2), _oracle(errors, 10)]
        interval = " to ".join(f"{end:.1f}" for end in errors.interval or ()) or NOTHING
        rows.append([_SYSTEMS.get(name, name), f"{errors.total.wer:.1f}", interval, *(f"{rate:.1f}" for rate in rates)])
    table = grid(columns, rows, figures_right=True)
    command = f"callasr results exp/{exp.resolve().name} -o RESULTS.md"
    return f"# Word error rates\n\n{_conditions(exp, errors)}\n\n{table}\nWritten by `{command}`.\n"


def _conditions(exp: Path, errors: WordErrors) -> str:
    description, words = exp / "data/test/description", exp / "graph/dnn" / WORDS
    sentences = [description.read_text("utf-8").strip()] if description.exists() else []
    sentences.append(f"Test set: {len(errors.references):,} utterances, {errors.total.words:,} words")
    if words.exists():
        sentences.append(str(unknown_words(errors.references.values(), words.read_text("utf-8").split()[::2])))
    return ". ".join(sentences) + f".\nRates are in percent; intervals resample {errors.resampled_unit}."


def _oracle(errors: WordErrors, depth: int) -> float:
    shallow = replace(errors, hypotheses={name: nbest[:depth] for name, nbest in errors.hypotheses.items()})
    return (shallow.oracle or shallow.total).wer
