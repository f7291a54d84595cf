"""Judge typed answers. This needs no recogniser. Run: python examples/judge_text.py"""

from pathlib import Path

from callasr import Assessor

assessor = Assessor(Path(__file__).with_name("cafe.yaml"))
for text in ("Could I have 2 glasses of water?", "Can I have two glass of water?", "Three glasses of water, please."):
    verdict = assessor.assess("Frag: zwei Gläser Wasser", text=text)
    print(text, "->", verdict.feedback.message if verdict.feedback else "accepted")
