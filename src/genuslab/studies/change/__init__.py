"""Study 1: change in nouns for women (Sökefeld & Amaral 2025), and its controls."""
