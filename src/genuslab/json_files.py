"""Small records that one step leaves for the next."""

import hashlib
import json
import uuid
from pathlib import Path
from typing import Any


def write_json(content: Any, path: Path) -> None:
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def replace_json(content: Any, path: Path) -> None:
    """Write the file whole or not at all, since it must outlive a kill while others read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        write_json(content, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_by_content(content: Any, folder: Path) -> Path:
    """Write into a file that is named after what it holds, and so never changes."""
    path = folder / f"{hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]}.json"
    if not path.exists():
        replace_json(content, path)
    return path
