"""Static vectors, which give a word one vector wherever it stands: what their models share."""
