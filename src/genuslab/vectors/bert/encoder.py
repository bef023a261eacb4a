"""Vectors of mentions in their contexts, from BERT or a similar encoder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import ValidationError
from torch.nn.utils.rnn import pad_sequence

from genuslab.config.models import Encoding, Precision
from genuslab.errors import UserError
from genuslab.progress import say, track
from genuslab.resources import default_cache
from genuslab.vectors.bert.loading import encoder_folder, load_model, piece_limit
from genuslab.vectors.bert.pieces import Span, find_targets, warn_of_lost_forms

Pieces = tuple[int, ...]

DEFAULTS = Encoding()
# A CPU is fastest while a batch's activations stay in its cache.
PIECES_IN_BATCH = {"cpu": 768, "cuda": 16_384}


def token_vectors(
    texts: Iterable[str],
    spans: Iterable[Span],
    model: str | Path = DEFAULTS.model,
    *,
    layers: int | Sequence[int] = tuple(DEFAULTS.layers),
    pooling: Literal["mean", "first"] = DEFAULTS.pooling,
    precision: Precision = DEFAULTS.precision,
) -> NDArray[np.float32]:
    """Give each mention of a word a vector that depends on its context.

    Args:
        texts: A context for each mention. One that is too long for the model is cut around
            the mention, with a message.
        spans: For each text (start, end), so that `text[start:end]` is the mention. Every word
            piece that overlaps the span belongs to it.
        model: A name on Hugging Face, which is downloaded once, or a folder.
        layers: The layers to average: 0 is the embeddings, -1 the last.
        pooling: The "mean" of the mention's pieces, or the "first" piece.
        precision: "float32", "bfloat16", or "auto" for bfloat16 where the hardware has it.

    Returns:
        A float32 array with a row for each text, and a column for each of the model's dimensions.
    """
    try:
        settings = Encoding(layers=np.ravel(layers).tolist(), pooling=pooling, precision=precision)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"{problem['loc'][0]} is {problem['input']!r}. {problem['msg']}.") from None
    encoder = Encoder(encoder_folder(str(model), default_cache()), settings)
    vectors, cut = encoder.encode(texts, spans)
    if cut.any():
        say(f"{cut.sum()} of {len(cut)} texts were cut to {encoder.limit} pieces around the span.")
    return vectors


class Encoder:
    """Turns mentions into vectors with the model in `folder`, in the way that `settings` say."""

    def __init__(self, folder: Path, settings: Encoding) -> None:
        self._settings = settings
        self._tokenizer, self._model = load_model(folder, settings.precision)
        depth = self._model.config.num_hidden_layers
        for layer in settings.layers:
            if not -depth - 1 <= layer <= depth:
                raise UserError(
                    f"The encoder in {folder} has no layer {layer}. Set layers to numbers from "
                    f"0 (the embeddings) to {depth}, or count back from -1 (the last)."
                )
        self.dimensions: int = self._model.config.hidden_size
        self.limit = piece_limit(self._tokenizer, self._model, settings.max_pieces)

    @property
    def mask_token(self) -> str:
        if not self._tokenizer.mask_token:
            raise UserError(
                "The encoder has no mask token, so nothing can be masked. "
                "Choose another model, or set bert.maskings to [plain]."
            )
        return str(self._tokenizer.mask_token)

    def encode(
        self, texts: Iterable[str], spans: Iterable[Span]
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Return a vector for each text and character span, and whether its context was cut."""
        targets = find_targets(self._tokenizer, texts, spans, self.limit)
        warn_of_lost_forms(targets, self._tokenizer.unk_token_id)
        rows: dict[Pieces, list[int]] = defaultdict(list)
        for row, target in enumerate(targets):
            rows[target.context].append(row)

        vectors = np.empty((len(targets), self.dimensions), np.float32)
        batches = list(_batches(rows, PIECES_IN_BATCH[self._model.device.type]))
        for batch in track(batches, "Encoding", len(batches)):
            for context, states in zip(batch, self._states(batch), strict=True):
                for row in rows[context]:
                    pieces = states[targets[row].positions]
                    vectors[row] = pieces.mean(0) if self._settings.pooling == "mean" else pieces[0]
        if not np.isfinite(vectors).all():
            raise UserError("The encoder gave numbers that are not finite. Choose another model.")
        return vectors, np.array([target.cut for target in targets], bool)

    @torch.inference_mode()
    def _states(self, batch: list[Pieces]) -> NDArray[np.float32]:
        """Return the mean of the wanted layers: contexts by pieces by dimensions."""
        # The padding, -1, is hidden from attention, so any piece may stand for it.
        ids = pad_sequence(list(map(torch.tensor, batch)), True, -1).to(self._model.device)
        layers = self._model(
            input_ids=ids.clamp(min=0), attention_mask=(ids >= 0).long(), output_hidden_states=True
        ).hidden_states
        wanted = torch.stack([layers[layer].float() for layer in self._settings.layers])
        return wanted.mean(0).cpu().numpy()


def _batches(contexts: Iterable[Pieces], budget: int) -> Iterator[list[Pieces]]:
    """Group contexts of like length, with up to `budget` pieces in a group."""
    batch: list[Pieces] = []
    for context in sorted(contexts, key=lambda context: (len(context), context)):
        if batch and (len(batch) + 1) * len(context) > budget:
            yield batch
            batch = []
        batch.append(context)
    if batch:
        yield batch
