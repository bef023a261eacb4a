"""Substitutes from BERT's language model, in two passes a sentence however many are scored.

With the word visible the model predicts words like it, and with the word masked it predicts words
that fit the gap. A substitute has to be both, so the two predictions are multiplied.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForMaskedLM

from genuslab.corpus.parsing import Parser, lemma
from genuslab.errors import UserError
from genuslab.progress import track
from genuslab.vectors.bert.encoder import PIECES_IN_BATCH
from genuslab.vectors.bert.loading import load_model, piece_limit
from genuslab.vectors.bert.pieces import Span, Target, find_targets, in_known_signs, paired
from genuslab.vectors.word_vectors import Matrix, unit_rows
from genuslab.workbench.substitutes.uses import Scored, Substitutes, Use, best_first

# A longer context is cut around the word.
MAX_PIECES = 48
# The weight of the prediction with the word masked. That with the word visible has 1.
MASKED_WEIGHT = 0.5
# Forms of the word itself and of earlier proposals fall away, so more are drawn than wanted.
SPARE_PROPOSALS = 10
# The words on each side that the lemmatiser sees of a proposal's context.
FRAME = 2


class MaskedModel:
    """Asks the encoder in `folder`. With a spaCy `pipeline` it proposes lemmas, else forms."""

    def __init__(self, folder: Path, pipeline: Path | None = None) -> None:
        self._tokenizer, self._model = load_model(folder, "float32", AutoModelForMaskedLM)
        if self._tokenizer.mask_token_id is None:
            raise UserError(f"The encoder in {folder} has no mask token. Choose another model.")
        self._limit = piece_limit(self._tokenizer, self._model, MAX_PIECES)
        self._lemmatiser = Parser(pipeline, ["parser", "ner", "senter"]) if pipeline else None

    def propose(self, texts: Iterable[str], spans: Iterable[Span], n: int = 10) -> list[Scored]:
        """Propose n words with their log probabilities for each text and character span."""
        uses = [Use(text, span) for text, span in paired(texts, spans)]
        return [found.proposed for found in self.substitutes(uses, n)]

    def substitutes(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        texts, spans = [use.text for use in uses], [use.span for use in uses]
        targets = find_targets(self._tokenizer, texts, spans, self._limit)
        # Contexts of like length share a batch.
        order = sorted(range(len(uses)), key=lambda row: len(targets[row].context))
        size = max(1, PIECES_IN_BATCH[self._model.device.type] // self._limit)
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        found: dict[int, Substitutes] = {}
        for rows in track(batches, "Substitutes", len(batches)):
            for row, scores in zip(rows, self._predict([targets[at] for at in rows]), strict=True):
                use = uses[row]
                pieces = self._pieces(use.candidates)
                own = [scores[ids].mean() if ids else np.nan for ids in pieces]
                ranked = best_first(use.candidates, own)
                found[row] = Substitutes(self._best(use, scores, n), ranked)
        return [found[row] for row in range(len(uses))]

    def without_context(self, uses: Sequence[Use], n: int) -> list[Substitutes]:
        """Find substitutes for the word alone, by the cosine of the centred input embeddings."""
        embeddings = self._model.get_input_embeddings().weight.detach().cpu().numpy()
        embeddings = embeddings - embeddings.mean(axis=0)
        units = unit_rows(embeddings)
        found: dict[tuple[str, ...], Substitutes] = {}
        keys = [(use.lemma or use.form, *use.candidates) for use in uses]
        for key in dict.fromkeys(keys):
            word, *others = (
                unit_rows(embeddings[pieces].mean(axis=0)) if pieces else units[0] * np.nan
                for pieces in self._pieces(key)
            )
            alone = Use(key[0], (0, len(key[0])), lemma=key[0])
            ranked = best_first(key[1:], [float(other @ word) for other in others])
            found[key] = Substitutes(self._best(alone, units @ word, n), ranked)
        return [found[key] for key in keys]

    @torch.inference_mode()
    def _predict(self, targets: list[Target]) -> Matrix:
        """Give each target a row with the log probability of every piece."""
        table, device = self._model.get_input_embeddings(), self._model.device
        mask = table(torch.tensor([self._tokenizer.mask_token_id], device=device))
        inputs = []
        for target in targets:
            pieces, at = table(torch.tensor(target.context, device=device)), target.positions
            # A word of several pieces takes one place, so that whole words are predicted for it.
            for word in (pieces[at].mean(0, keepdim=True), mask):
                inputs.append(torch.cat([pieces[: at.start], word, pieces[at.stop :]]))
        padded = torch.nn.utils.rnn.pad_sequence(inputs, batch_first=True)
        lengths = torch.tensor([len(row) for row in inputs], device=device)
        places = [target.positions.start for target in targets for _ in range(2)]

        def only_the_words(_module: Any, _inputs: Any, output: Any) -> None:
            # Predicting every other place too would cost a quarter more.
            output.last_hidden_state = output.last_hidden_state[range(len(places)), places, None]

        with self._model.base_model.register_forward_hook(only_the_words):
            attended = torch.arange(padded.shape[1], device=device) < lengths[:, None]
            logits = self._model(inputs_embeds=padded, attention_mask=attended.long()).logits[:, 0]
        both = logits[0::2] + MASKED_WEIGHT * logits[1::2]
        return np.asarray(both.log_softmax(-1).cpu().numpy())

    def _pieces(self, candidates: Sequence[str]) -> list[list[int]]:
        """List each candidate's pieces, or none if the tokenizer does not know its letters."""
        unknown = self._tokenizer.unk_token_id
        words = [in_known_signs(self._tokenizer, word) for word in candidates]
        return [[] if unknown in ids else ids for ids in self._encode(words)]

    def _encode(self, words: Sequence[str]) -> list[list[int]]:
        # RoBERTa and its kin mark the start of a word by the space before it.
        spaced = [f" {word}" for word in words]
        return self._tokenizer(spaced, add_special_tokens=False)["input_ids"] if words else []

    @cached_property
    def _vocabulary(self) -> tuple[list[str], NDArray[np.int64]]:
        """List the pieces that are whole words, and their ids."""
        spelt = self._tokenizer.batch_decode([[piece] for piece in range(len(self._tokenizer))])
        words = [word.strip() for word in spelt]
        ids = [
            piece
            for piece, (word, pieces) in enumerate(zip(words, self._encode(words), strict=True))
            if word.isalpha() and len(word) > 1 and pieces == [piece]
        ]
        return [words[piece] for piece in ids], np.array(ids, np.int64)

    def _best(self, use: Use, scores: Matrix, n: int) -> Scored:
        if not n:
            return []
        words, ids = self._vocabulary
        rows = np.argsort(-scores[ids], kind="stable")[: n + SPARE_PROPOSALS]
        forms = [words[row] for row in rows]
        own, *lemmas = self._lemmas(use, [use.form, *forms])
        as_read = in_known_signs(self._tokenizer, use.form)
        seen = {word.lower() for word in (use.form, as_read, use.lemma, own)}
        best = []
        for form, word, score in zip(forms, lemmas, scores[ids[rows]].tolist(), strict=True):
            if seen.isdisjoint([form.lower(), word.lower()]):
                best.append((word, score))
                seen.add(word.lower())
        return best[:n]

    def _lemmas(self, use: Use, forms: list[str]) -> list[str]:
        if not self._lemmatiser:
            return forms
        before = use.text[: use.span[0]].split()[-FRAME:]
        after = use.text[use.span[1] :].split()[:FRAME]
        frames = self._lemmatiser.parse([*before, form, *after] for form in forms)
        return [lemma(frame[len(before)]) for frame in frames]
