"""Printed pages as Word documents (.docx) that can be edited, made with the standard library alone."""
