"""The YAML course that a teacher writes. Every value is text, so a bare `yes`, `no` or `007` stays as typed."""

import re
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path

import yaml

from callasr.course.source import EXERCISE_KEYS, SETTING_KEYS, TEXT_KEYS, VERSION, CourseSource, Located, Unit
from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted

MAX_VALUES = 1_000_000  # with aliases counted each time that they are used
_MAX_DEPTH = 10

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_COURSE_KEYS = {key: key for key in ("version", "title", "description", "exercises", "pronunciations")} | {
    "name": "title",
    "prompts": "exercises",
}
_MISTAKE_KEYS = {"mistake": "mistake", "hint": "hint", "text": "mistake", "answer": "mistake", "response": "mistake"}

# What a comma usually sets off.
_OPENING = re.compile("yes|no|yeah|hello|hi|hey|sorry|excuse me|well|oh|ok|okay|sure|good morning", re.IGNORECASE)
_CLOSING = re.compile(
    r"(please|thanks|thank you|too|sir|madam|\w+n['’]t \w+)[.?!]?|(but|because|and|so) .*", re.IGNORECASE
)
_CLAUSE = re.compile("(if|when|although|because|while) (i|you|he|she|it|we|they) ", re.IGNORECASE)


def parse_yaml_course(text: str, path: Path, on_problem: OnProblem) -> CourseSource:
    try:
        _check_size(text, path)
        root = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        if pasted := re.search(r"^[ -]*(?:\w+:)?\u00a0", text, re.MULTILINE):
            message = "the YAML has a no-break space, as text pasted from a page or Word may. Type a plain space."
            raise InputError(message, path, text.count("\n", 0, pasted.start()) + 1) from None
        message = (
            f"the YAML is broken: {getattr(error, 'problem', None) or 'it has a control character'}. "
            'Indent with spaces, and put text in "quotes" if it has a colon or starts with a sign. '
            "In a one-line [list], also quote any text with a {slot}."
        )
        raise InputError(message, path, mark.line + 1 if mark else None) from None
    return _Reader(text, path, on_problem).course(root) if root else CourseSource()


def _check_size(text: str, path: Path) -> None:
    """Count the values that the aliases stand for, before anything is built."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if count > MAX_VALUES or len(opened) > _MAX_DEPTH:
            message = (
                f"with its aliases, a course may have {MAX_VALUES:,} values, {_MAX_DEPTH} deep. Simplify this one."
            )
            raise InputError(message, path, event.start_mark.line + 1 if event.start_mark else None)


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1


def _is_one_sentence(first: str, second: str) -> bool:
    if first[-1] in ".?!" or first.split()[0].lower() == second.split()[0].lower():
        return False
    if _OPENING.fullmatch(first) and _OPENING.fullmatch(second):  # [yes, no] or [Hello, Hi]
        return False
    runs_on = first[0].isupper() and second[0].islower()
    return runs_on or bool(_OPENING.fullmatch(first) or _CLOSING.fullmatch(second) or _CLAUSE.match(first))


class _Reader:
    def __init__(self, text: str, path: Path, on_problem: OnProblem) -> None:
        self._lines = re.split("[\n\x85\u2028\u2029]", text)  # as YAML counts them
        self._path, self._on_problem = path, on_problem
        self._doubts: list[Located] = []

    def course(self, root: yaml.Node) -> CourseSource:
        fields = {"exercises": root} if isinstance(root, yaml.SequenceNode) else self._fields(root, _COURSE_KEYS)
        source = CourseSource(doubts=self._doubts)
        if version := fields.get("version"):
            source.version = int(float(version.value))
        if (title := fields.get("title")) and isinstance(title, yaml.ScalarNode):
            source.title = " ".join(title.value.split()) or None
        if exercises := fields.get("exercises"):
            if isinstance(exercises, yaml.SequenceNode):
                source.units = [self._unit(node) for node in exercises.value]
            else:
                self._report('list the exercises, each starting with "- prompt:".', exercises)
        if (pronunciations := fields.get("pronunciations")) and pronunciations.value:
            for word, phones in self._pairs(pronunciations, "zermatt: Z ER M AA T"):
                source.pronunciations += [(word.value, entry) for entry in self._texts(phones)]
        return source

    def _report(self, message: str, node: yaml.Node) -> None:
        self._on_problem(InputError(message, self._path, _line(node)))

    def _pairs(self, node: yaml.Node, example: str) -> list[tuple[yaml.Node, yaml.Node]]:
        if isinstance(node, yaml.MappingNode) and all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            return list(node.value)
        self._report(f'expected keys and values here, such as "{example}".', node)
        return []

    def _fields(self, node: yaml.Node, keys: dict[str, str]) -> dict[str, yaml.Node]:
        pairs = self._pairs(node, "exercises:" if keys is _COURSE_KEYS else "prompt: Sag Hallo")
        for key, value in pairs:
            if key.value.lower() == "version" and not re.fullmatch(rf"[1-{VERSION}](\.0)?", str(value.value)):
                message = (
                    f"this callasr reads courses up to version {VERSION}. Upgrade callasr, or correct the version."
                )
                raise InputError(message, self._path, _line(value))
        fields: dict[str, yaml.Node] = {}
        for key, value in pairs:
            name = keys.get(re.sub("[ -]", "_", key.value.lower()))
            if name is None:
                near = get_close_matches(key.value[:50].lower(), keys, 1) or dict.fromkeys(keys.values())
                self._report(f"{quoted(key.value)} is not a key here. Use {', '.join(near)}.", key)
            elif name in fields:
                self._report(f'"{name}" is given twice. Join the two, or start a new exercise with "- prompt:".', key)
            else:
                fields[name] = value
        return fields

    def _unit(self, node: yaml.Node) -> Unit:
        unit = Unit(_line(node))
        for name, value in self._fields(node, EXERCISE_KEYS).items():
            if name in ("responses", "mistakes"):
                self._doubt_commas(value)
            if name == "mistakes":
                self._add_mistakes(unit, value)
            elif name in TEXT_KEYS:
                getattr(unit, name).extend(self._texts(value, may_fold=name == "prompt"))
            elif name == "id":
                if isinstance(value, yaml.ScalarNode):  # version 1 took anything here
                    unit.settings[name] = Located(value.value, _line(value))
            elif name in SETTING_KEYS:
                unit.settings[name] = self._text(value)
        return unit

    def _doubt_commas(self, node: yaml.Node) -> None:
        """In [No, thank you], YAML takes the sentence's comma for the list's."""
        if not (isinstance(node, yaml.SequenceNode) and node.flow_style):
            return
        texts = [item.value if isinstance(item, yaml.ScalarNode) and not item.style else "" for item in node.value]
        for first, second in pairwise(texts):
            if first and second and _is_one_sentence(first, second):
                question = (
                    f"{quoted(first)} and {quoted(second)} are two answers. Did you mean one? "
                    f"Then put it in quotes: [{quoted(f'{first}, {second}')}]."
                )
                self._doubts.append(Located(question, _line(node)))

    def _add_mistakes(self, unit: Unit, node: yaml.Node, depth: int = 0) -> None:
        """Each is a pattern, or a pattern with its hint."""
        if isinstance(node, yaml.SequenceNode) and depth < 2:
            for item in node.value:
                self._add_mistakes(unit, item, depth + 1)
        elif isinstance(node, yaml.MappingNode):
            fields = self._fields(node, _MISTAKE_KEYS)
            if "mistake" not in fields:
                self._report('write "- mistake: I goed", with "hint:" below it, or put the text in "quotes".', node)
                return
            unit.mistakes += (patterns := self._texts(fields["mistake"]))
            if "hint" in fields and (hint := " ".join(self._text(fields["hint"]).text.split())):
                unit.mistake_hints |= dict.fromkeys(patterns, hint)
        else:
            unit.mistakes += self._texts(node, depth=depth)

    def _text(self, node: yaml.Node) -> Located:
        """One text, which may run over several lines."""
        return Located(" ".join(text for text, _ in self._texts(node, may_fold=True, depth=2)), _line(node))

    def _texts(self, node: yaml.Node, may_fold: bool = False, depth: int = 0) -> list[Located]:
        """One text, or a list of them. A list may hold another, as an alias does."""
        if isinstance(node, yaml.ScalarNode):
            if node.style == "|":
                return [Located(text, _line(node) + n) for n, text in enumerate(node.value.split("\n"), 1) if text]
            self._refuse_misreading(node, may_fold)
            return [Located(node.value, _line(node))] if node.value else []
        if isinstance(node, yaml.SequenceNode) and depth < 2:
            return [text for item in node.value for text in self._texts(item, may_fold, depth + 1)]
        self._report('expected text here. Put it in "quotes" if it has a colon, or starts with [ or {.', node)
        return []

    def _refuse_misreading(self, node: yaml.ScalarNode, may_fold: bool) -> None:
        """Outside quotes, YAML joins the lines of a list that lacks its dashes, and takes "#5" for a comment."""
        if node.style in ("'", '"'):
            return
        start, end = node.start_mark, node.end_mark
        later = self._lines[start.line + 1 : end.line + bool(end.column)]
        if not may_fold and sum(bool(line.strip()) for line in later) > (node.style == ">"):
            self._report('these lines are read as one text. Start each with "- ", or put a long one in "quotes".', node)
        if not node.style and re.match(r"\s+#\d", "".join(self._lines[end.line : end.line + 1])[end.column :]):
            self._report('"#" starts a comment, so the text is cut short. Put it in "quotes".', node)
