"""Claims, checked exercises and quizzes."""
