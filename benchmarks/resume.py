"""How much of a run is left after it is killed at nine tenths, and whether its output is still the same.

Give it a command without its output: python benchmarks/resume.py assess recordings --course course.yaml
Times are CPU seconds, start-up included. Run the command once before, so that the cache is warm.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from callasr.files import file_digest, folder_digests


def cpu_seconds(arguments: list[str], output: Path, kill_at: float = float("inf")) -> float:
    used: dict[int, float] = {}
    with psutil.Popen([sys.executable, "-m", "callasr", *arguments, "-o", output], stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                used |= {process.pid: sum(process.cpu_times()[:2]) for process in [run, *run.children(recursive=True)]}
            if sum(used.values()) >= kill_at:
                run.kill()
            time.sleep(0.1)
    return sum(used.values())


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        unbroken, resumed = Path(folder, "unbroken"), Path(folder, "resumed")
        whole = cpu_seconds(arguments, unbroken)
        cpu_seconds(arguments, resumed, kill_at=0.9 * whole)
        if resumed.exists():
            sys.exit("The second run ended before it could be killed. Try again on a quieter machine.")
        rest = cpu_seconds(arguments, resumed)
        content = folder_digests if unbroken.is_dir() else file_digest
        same = content(unbroken) == content(resumed)
    print(f"Whole {whole:.1f} s, rest {rest:.1f} s ({rest / whole:.0%}), output {'the same' if same else 'DIFFERENT'}")


if __name__ == "__main__":
    main(sys.argv[1:])
