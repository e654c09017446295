"""The lessons, one module each: the teacher's plan, the guesses and the exercises."""
