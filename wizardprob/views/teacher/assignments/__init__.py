"""The part of the teacher's page in which she puts assignments together and hands them out."""
