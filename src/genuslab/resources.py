"""Where the files that come with genuslab are, and where downloads are kept."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"

# A wheel carries workflow/ and config/ inside the package; a clone has them at its root.
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
CONFIGS = _ROOT / "config"
DEMO_CONFIG = CONFIGS / "config.yaml"
SNAKEFILE = _ROOT / "workflow" / "Snakefile"
PROFILES = _ROOT / "workflow" / "profiles"


def default_cache() -> Path:
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    return Path(os.environ.get("GENUSLAB_CACHE") or user_cache / "genuslab").absolute()
