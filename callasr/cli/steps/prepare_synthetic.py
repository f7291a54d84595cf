"""Make a data dir of synthetic speech, in native and German-accented voices."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_job_options
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--course", type=Path, metavar="FILE", help="speak this course's answers and mistakes")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="speak this sheet's Transcription column")
    parser.add_argument("--corpus", type=Path, metavar="DATA_DIR", help="draw sentences from its transcripts")
    add_output_option(parser, "the data dir")
    settings.add_config_option(parser, "synthetic")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.synthetic import SyntheticSettings, prepare
    from callasr.course import Course
    from callasr.files import atomic_folder
    from callasr.formats.answers import read_answers
    from callasr.formats.datadir import read_data_dir
    from callasr.jobs import open_jobs

    course = args.course and Course.load(args.course)
    answers = read_answers(args.sheet, require=("Prompt", "Transcription")) if args.sheet else []
    transcripts = [one.text for one in read_data_dir(args.corpus) if one.text] if args.corpus else []
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        prepare(folder, course, answers, settings.build(SyntheticSettings, args.config), jobs, transcripts)
