"""Statistics: arrays and tables in, tables out."""
