"""The steps of a round, which every place that plays one shows. Each takes a `Viewer`."""
