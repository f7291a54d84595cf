"""Judge a recording, and list its words. Run: python examples/judge_speech.py"""

from pathlib import Path

from callasr import Assessor

here = Path(__file__).parent
with Assessor(here / "cafe.yaml") as assessor:
    verdict = assessor.assess("Frag: die Rechnung", here / "recordings/Ben/frag_die_rechnung.opus")
for word in verdict.selected.words:
    print(f"{word.start:5.2f} to {word.end:5.2f} s  {word.confidence:.2f}  {word.text}")
print(verdict.feedback.message if verdict.feedback else "accepted")
