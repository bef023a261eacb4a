#!/usr/bin/env bash
# Installs genuslab as users do, each time into a clean environment outside the clone, and runs
# the demo from it. The package is made read-only first. It takes about ten minutes a way.
#
#   scripts/check_installs.sh FOLDER [wheel] [git] [conda] [-- SNAKEMAKE_ARGS]
set -euo pipefail
clone=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
cd "$1"
shift
ways=()
while [[ $# -gt 0 && $1 != -- ]]; do ways+=("$1") && shift; done
unset PYTHONPATH

for way in "${ways[@]}"; do
    environment="$PWD/Umgebung für $way"
    install=("$environment/bin/python" -m pip install --quiet -c "$clone/constraints.txt")
    case $way in
    wheel)
        python3 -m venv "$environment"
        "$environment/bin/python" -m pip wheel --quiet --no-deps --wheel-dir dist "$clone"
        "${install[@]}" dist/genuslab-*.whl
        ;;
    git)
        python3 -m venv "$environment"
        "${install[@]}" "git+file://$clone"
        ;;
    conda)
        # conda's own scripts cannot live in a path with spaces.
        environment="$PWD/conda"
        git clone --quiet "$clone" clone
        micromamba create --quiet --yes --prefix "$environment" --file clone/environment.yml
        ;;
    esac
    mkdir -p "meine Übung mit $way"
    # Root ignores permissions, so a mount makes the environment read-only.
    unshare --map-root-user --mount bash -c \
        'mount --bind -o ro "$1" "$1" && cd "$2" && "$1/bin/genuslab" run "${@:3}"' \
        - "$environment" "meine Übung mit $way" "$@"
done
