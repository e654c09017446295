"""An assignment as questions for Moodle's question bank."""
