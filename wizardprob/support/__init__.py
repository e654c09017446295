"""What any program needs: languages, caches, files, and how figures are written."""
