"""Study 2: naive discriminative learning (Schmitz, Schneider & Esser 2023), and its controls."""
