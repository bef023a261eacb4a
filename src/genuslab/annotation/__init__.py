"""Labels by people: writing sheets, reading them back, and finding their mentions again."""
