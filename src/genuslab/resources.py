"""Where the files that come with genuslab are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"

# A wheel carries workflow/ and config/ inside the package; a clone has them at its root.
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
CONFIGS = _ROOT / "config"
DEMO_CONFIG = CONFIGS / "config.yaml"
SNAKEFILE = _ROOT / "workflow" / "Snakefile"
PROFILES = _ROOT / "workflow" / "profiles"
