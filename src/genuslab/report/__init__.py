"""The frame of the page, and what all figures share. Each study brings its own section."""
