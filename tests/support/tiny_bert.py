"""A random BERT that is small enough to build in a test."""

import string

import torch
import transformers

LETTERS = string.ascii_letters + "äöüß"
WORDS = ["Der", "Die", "Lehrer", "##in", "sieht", "den", "lacht", "und", "."]
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *LETTERS]
VOCABULARY += [f"##{letter}" for letter in LETTERS]
POSITIONS = 32


def save_model(folder, seed=0, lower_case=False, architecture=transformers.BertModel):
    torch.manual_seed(seed)
    config = architecture.config_class(
        vocab_size=len(VOCABULARY),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=POSITIONS,
        pad_token_id=0,
        initializer_range=0.3,  # large enough for the context to matter
    )
    architecture(config).save_pretrained(folder)
    vocabulary = {piece: number for number, piece in enumerate(VOCABULARY)}
    transformers.BertTokenizer(vocab=vocabulary, do_lower_case=lower_case).save_pretrained(folder)
    return folder
