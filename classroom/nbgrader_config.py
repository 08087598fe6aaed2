# nbgrader's settings for a course folder. new_course.py copies this file there.
import os

c = get_config()

# nbgrader fails a test that prints a warning, and a warning is not a wrong answer.
os.environ["PYTHONWARNINGS"] = "ignore"

c.CourseDirectory.course_id = "imbalance-lab"
c.ClearSolutions.code_stub = {"python": "# Your code here\nraise NotImplementedError"}
# A cell that runs for longer than this is stopped, and earns nothing.
c.ExecutePreprocessor.timeout = 60
# Submissions are named STUDENT_hw1.ipynb. An ending such as " (1)" is ignored.
c.FileNameCollectorPlugin.named_regexp = (
    r".*[/\\](?P<student_id>[^/\\]+?)_(?P<file_id>hw\d)[^/\\]*$"
)
