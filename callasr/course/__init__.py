"""A course: prompts, the answers that are right for each, and the files that they are written in."""

from callasr.course.course import Course
from callasr.course.exercises import make_exercise
from callasr.records import Exercise

__all__ = ["Course", "Exercise", "make_exercise"]
