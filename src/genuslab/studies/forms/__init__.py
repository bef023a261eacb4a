"""The study `forms`: how writers refer to people, counted over the whole corpus."""
