"""How claims, exercises, tasks and quizzes work. Their content is in ``course``."""
