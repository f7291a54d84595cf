"""The moves that all GMM training is made of, each run over every shard."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from callasr.asr.hmm import TREE
from callasr.asr.language.lexicon import Lexicon, Pronunciations
from callasr.asr.phone_ids import POSITION_QUESTIONS, ROOTS, SILENCE_ID
from callasr.asr.train.gmm.features import MODEL, SPEAKER_INDEPENDENT_MODEL, Shard, estimate_speaker_transforms
from callasr.jobs import Jobs
from callasr.kaldi.programs import Command, pipeline, run

LEAST_SPLIT_GAIN = 300  # in log-likelihood; Kaldi's default
GRAPH_SCALES = ["--transition-scale=1", "--self-loop-scale=0.1"]


@dataclass(frozen=True)
class Part:
    """A shard, and the scratch folder with its text, feats, graphs, ali and trans."""

    shard: Shard
    folder: Path

    def ark(self, name: str) -> str:
        return f"ark:{self.folder / name}"

    @property
    def speaker_transforms(self) -> Path | None:
        return self.folder / "trans" if (self.folder / "trans").exists() else None


class Workspace:
    """Training data on its way through a model's folder."""

    def __init__(self, folder: Path, shards: Sequence[Shard], jobs: Jobs) -> None:
        self.folder = folder
        self.scratch = folder / "scratch"
        self.model = folder / MODEL
        self.parts = [Part(shard, self.scratch / shard.folder.name) for shard in shards]
        self._jobs = jobs

    def run(self, *command: object) -> bytes:
        return run(*command, cwd=self.scratch, log=self.folder / "kaldi.log")

    def each(self, commands: Callable[[Part], Sequence[Command]]) -> None:
        """Run a pipeline for every part."""
        log = self.folder / "kaldi.log"
        list(self._jobs.map(lambda job: pipeline(*job, log=log), [commands(part) for part in self.parts]))

    def outputs(self, name: str) -> list[Path]:
        return [part.folder / name for part in self.parts]

    def write_transcripts(self, added: Pronunciations, every: int) -> None:
        entries = [part.shard.entries for part in self.parts]
        lexicon = Lexicon((word for shard in entries for entry in shard for word in entry.text.split()), added)
        lexicon.write(self.scratch, for_decoding=False)
        for part, shard in zip(self.parts, entries, strict=True):
            (part.folder / "text").write_text("".join(f"{e.key} {lexicon.encode(e.text)}\n" for e in shard[::every]))

    def write_features(self, model: Path) -> None:
        self.each(
            lambda part: [
                *part.shard.features(model, part.speaker_transforms),
                ["copy-feats", "ark:-", part.ark("feats")],
            ]
        )

    def compile_graphs(self, model: Path) -> None:
        inputs = [model / TREE, model / MODEL, self.scratch / "L.fst"]
        self.each(lambda part: [["compile-train-graphs", *inputs, part.ark("text"), part.ark("graphs")]])

    def align(self, model_file: Path) -> None:
        options = [*GRAPH_SCALES, "--acoustic-scale=0.1", "--beam=10", "--retry-beam=40", model_file]
        self.each(lambda part: [["gmm-align-compiled", *options, *map(part.ark, ["graphs", "feats", "ali"])]])

    def adapt_to_speakers(self, model: Path) -> None:
        def estimate(part: Part) -> None:
            estimate_speaker_transforms(part.shard, model, part.folder / "ali", part.folder / "trans")

        list(self._jobs.map(estimate, self.parts))
        self.write_features(model)

    def align_afresh(self, model: Path) -> None:
        """Align the transcripts with a finished model."""
        self.write_features(model)
        self.compile_graphs(model)
        if (model / SPEAKER_INDEPENDENT_MODEL).exists():
            self.align(model / SPEAKER_INDEPENDENT_MODEL)
            self.adapt_to_speakers(model)
        self.align(model / MODEL)

    def reestimate(self, gaussians: int) -> None:
        self.each(
            lambda part: [["gmm-acc-stats-ali", self.model, part.ark("feats"), part.ark("ali"), part.folder / "acc"]]
        )
        self.run("gmm-sum-accs", "acc", *self.outputs("acc"))
        self.run("gmm-est", f"--mix-up={gaussians}", "--power=0.25", self.model, "acc", self.model)

    def write_phone_files(self, topology: str) -> None:
        (self.scratch / "topo").write_text(topology)
        (self.scratch / "sets.int").write_text(_lines(ROOTS))
        (self.scratch / "roots.int").write_text(_lines(["shared", "split", *phones] for phones in ROOTS))

    def build_tree(
        self,
        leaves: int,
        least_gain: float,
        context: Sequence[str],
        statistics: Callable[[Part, Command], list[Command]],
    ) -> None:
        """Write the tree and a model with one Gaussian a leaf. `statistics` completes acc-tree-stats for a part."""
        self.each(lambda part: statistics(part, ["acc-tree-stats", *context, f"--ci-phones={SILENCE_ID}"]))
        self.run("sum-tree-stats", "treeacc", *self.outputs("treeacc"))
        self.run("cluster-phones", *context, "treeacc", "sets.int", "questions.int")
        with (self.scratch / "questions.int").open("a") as questions:
            questions.write(_lines(POSITION_QUESTIONS))
        self.run("compile-questions", *context, "topo", "questions.int", "questions")
        tree = self.folder / TREE
        limits = [f"--max-leaves={leaves}", f"--thresh={least_gain}"]
        self.run("build-tree", *context, *limits, "treeacc", "roots.int", "questions", "topo", tree)
        self.run("gmm-init-model", tree, "treeacc", "topo", self.model)

    def convert_alignments(self, previous: Path) -> None:
        models = [previous / MODEL, self.model, self.folder / TREE]
        self.each(lambda part: [["convert-ali", *models, part.ark("ali"), part.ark("converted")]])
        for converted in self.outputs("converted"):
            converted.replace(converted.with_name("ali"))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


@contextmanager
def open_workspace(folder: Path, shards: Sequence[Shard], jobs: Jobs) -> Iterator[Workspace]:
    workspace = Workspace(folder, shards, jobs)
    for part in workspace.parts:
        part.folder.mkdir(parents=True)
    yield workspace
    shutil.rmtree(workspace.scratch)
