"""The only package that opens a user's file: as text, as a table, as a workbook or an archive."""
