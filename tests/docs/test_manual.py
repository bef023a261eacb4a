"""The manual's examples are run as they stand, and its links and names are looked up.

A page's blocks run in order, each starting in a folder with the files of manual_files.py.

    sh      commands, one a line
    python  a script; the blocks of a page share their variables
    r       a script, where Rscript is installed
    yaml    a config, a part of one, or a Snakemake profile
    tsv     a table of targets
    text    right after a block, what that prints; "..." stands for anything

What cannot run here is listed in NOT_RUN.
"""

import doctest
import io
import os
import re
import shlex
import shutil
import subprocess
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer
import yaml
from markdown_it import MarkdownIt
from support import ROOT, manual_files
from support.parser_once import load_once
from typer.testing import CliRunner

from genuslab.cli import app
from genuslab.corpus.targets import read_targets
from genuslab.workflow.config_file import load_config, setting_names

PAGES = ["README.md", "config/README.md", *sorted(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))]

# How a command or a block starts, and why it is not run. A command of genuslab is still parsed,
# and the targets of make and the options of a script must exist.
NOT_RUN = {
    r"make ": "installs, or runs for minutes or hours",
    r"python3 -m venv|\S*pip install": "installs",
    r"(\w+=\S+ )*\S*python benchmarks/": "needs the reference corpora, or runs for minutes",
    r"genuslab run .*--profile slurm": "needs a cluster, as test_cluster.py has",
    r"genuslab annotate ": "runs half of the workflow, as test_workflow.py does",
    r"genuslab evaluate lexsub ": "downloads an English pipeline",
    r"\{?# \S+/\S+\.(py|smk|yaml|jinja)\b": "is a file that test_extending.py adds",
    r"separation = ": "formulas",
    r"files +-> ": "a diagram",
}

COMMAND_LINE = typer.main.get_command(app)
GENUSLAB = re.compile(r"(?:\.venv/bin/)?genuslab(?= |$)")


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    code: str
    output: str | None = None

    @property
    def parts(self):
        """A shell block's commands, or else the whole."""
        if self.language != "sh":
            return [self.code]
        lines = map(str.strip, self.code.replace("\\\n", " ").splitlines())
        return [line for line in lines if line and not line.startswith("#")]


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text("utf-8"))


def blocks_of(page):
    blocks, previous = [], None
    for token in tokens_of(page):
        if token.info == "text" and previous == "fence":
            blocks[-1] = replace(blocks[-1], output=token.content)
        elif token.type in ("fence", "code_block"):
            blocks.append(Block(f"{page}:{token.map[0] + 1}", token.info.lower(), token.content))
        previous = token.type
    return blocks


def spans_of(page):
    """What stands within the lines: links, pictures and code."""
    for token in tokens_of(page):
        yield from token.children or []


def is_listed(part):
    return any(re.match(pattern, part) for pattern in NOT_RUN)


def bash(line, genuslab="", given=""):
    """The shell does the quoting, patterns and pipes, with a function in genuslab's place."""
    script = f"shopt -s failglob; genuslab() {{ {genuslab or ':'}; }}\n"
    script += line.removeprefix(".venv/bin/")
    done = subprocess.run(
        ["bash", "-c", script], input=given, capture_output=True, encoding="utf-8"
    )
    assert not done.stderr, done.stderr
    return done.stdout


def run_command(line):
    words = shlex.split(line, comments=True)
    if words[0] == "cd":
        os.chdir(words[1])
        return ""
    if words[0] in ("echo", "printf"):
        return bash(line)
    assert GENUSLAB.match(line), f"this test cannot run {words[0]}"
    bash(line, r'printf "%s\0" "$@" > .arguments')
    arguments = Path(".arguments").read_text("utf-8").split("\0")[:-1]
    split = arguments.index("--") if "--" in arguments else len(arguments)
    # Only `run` reads obj, which holds Snakemake's arguments. A whole run takes minutes.
    snakemake = [*arguments[split + 1 :], "--dry-run", "--quiet"]
    result = CliRunner().invoke(app, arguments[:split], obj=snakemake, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return bash(line, "cat", result.stdout)


def subcommand(words):
    """The command that the words name, and its arguments."""
    command = COMMAND_LINE
    while hasattr(command, "commands") and words and re.match(r"[a-z]", words[0]):
        assert words[0] in command.commands, f"genuslab has no command {words[0]}"
        command, words = command.commands[words[0]], words[1:]
    return command, words[: words.index("--")] if "--" in words else words


def options_of(command):
    inner = getattr(command, "commands", {}).values()
    return {"--help"}.union(*(each.opts for each in command.params), *map(options_of, inner))


def check_command(line):
    words = shlex.split(line, comments=True)
    if GENUSLAB.match(line):
        command, arguments = subcommand(words[1:])
        command.make_context("genuslab", arguments)
    elif words[0] == "make":
        targets = re.findall(r"^(\S+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
        for word in words[1:]:
            assert "=" in word or word in targets, f"the Makefile has no target {word}"
    elif script := re.search(r"benchmarks/\S+\.py", line):
        source = (ROOT / script[0]).read_text("utf-8")
        for option in re.findall(r" (--[\w-]+)", line):
            assert f'"{option}"' in source, f"{script[0]} has no option {option}"
    for pin in re.findall(r"\S+==\S+", line):
        assert pin in (ROOT / "constraints.txt").read_text().split(), f"{pin} is not the pinned one"


def check_yaml(text):
    settings = yaml.safe_load(text)
    if any("-" in key for key in settings):
        return check_profile(text, settings)
    base = {"name": "part", **({} if "demo" in settings else {"modern": {"files": "news"}})}
    lacking = "".join(yaml.safe_dump({key: base[key]}) for key in base if key not in settings)
    Path("part.yaml").write_text(text + lacking, "utf-8")
    return load_config(Path("part.yaml"))


def check_profile(text, settings):
    from snakemake.cli import parse_args

    Path("site").mkdir(exist_ok=True)
    Path("site/config.yaml").write_text(text, "utf-8")
    parse_args(["--profile", "site"])
    rules = "".join(path.read_text("utf-8") for path in ROOT.glob("workflow/rules/*.smk"))
    for rule in settings.get("set-resources", []):
        assert f"rule {rule}:" in rules, f"the workflow has no rule {rule}"


def run_part(language, code, variables):
    """Returns what it prints, or None if it was not run."""
    if is_listed(code):
        if language == "sh":
            check_command(code)
        return None
    match language:
        case "sh":
            return run_command(code)
        case "python":
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, variables)
            return printed.getvalue()
        case "r" if shutil.which("Rscript"):
            options = {"capture_output": True, "env": os.environ | {"LC_ALL": "C.UTF-8"}}
            script = f"options(warn = 2)\n{code}"
            done = subprocess.run(["Rscript", "-"], input=script, encoding="utf-8", **options)
            assert done.returncode == 0, done.stderr
            return done.stdout
        case "r":
            pass
        case "yaml":
            check_yaml(code)
        case "tsv":
            Path("part.tsv").write_text(code, "utf-8")
            read_targets(Path("part.tsv"))
        case _:
            raise AssertionError("write sh, python, r or yaml after the block's opening ```")
    return None


def run_block(block, variables):
    printed = []
    for part in block.parts:
        try:
            printed.append(run_part(block.language, part, variables))
        except (Exception, SystemExit) as error:
            raise AssertionError(
                f"{block.place}: this example fails.\n\n{part}\n\n{error!r}\n\n"
                "Mend the example. If it reads a file or a word that the test lacks, add that to "
                "tests/manual_files.py. If it cannot run in CI, add its start and the reason to "
                "NOT_RUN in tests/docs/test_manual.py."
            ) from error
    if block.output is not None and None not in printed:
        flags, output = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, "".join(printed)
        same = doctest.OutputChecker().check_output(block.output, output, flags)
        assert same, (
            f"{block.place}: the example now prints the following. If that is right, put it into "
            f"the text block below the example.\n\n{output}"
        )


@pytest.fixture(scope="module")
def small_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    manual_files.write_small_files(folder)
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)])
def test_the_examples_run(page, small_files, tmp_path, monkeypatch, request):
    folder = shutil.copytree(small_files, tmp_path / "reader")
    code = "\n".join(
        part
        for block in blocks_of(page)
        for part in block.parts
        if block.language != "yaml" and not is_listed(part)
    )
    load_once(monkeypatch)
    # The costly files are made only for a page that reads them.
    if re.search(r"substitute|token_vectors", code):
        manual_files.write_encoders(folder)
    if "substitutes.npz" in code:
        manual_files.write_latent_model(folder, request.getfixturevalue("pipeline"), tmp_path)
    if re.search(r"results/(?![\w-]+/(substitutes|vectors))", code):
        manual_files.copy_run(folder, request.getfixturevalue("undisturbed"))
    variables = {}
    for block in blocks_of(page):
        with chdir(folder):
            run_block(block, variables)


@pytest.mark.parametrize(
    ("language", "code", "output"),
    [
        ("sh", "genuslab vectors neighbours vectors.npz Apfel --nearest 3", None),
        ("sh", "genuslab vectors neighbours absent.npz Apfel", None),
        ("sh", "genuslab vectors neighbours vectors.npz Apfel -n 1", "target rank word cosine"),
        ("sh", "genuslab annotate write config.yaml anna.xlsx --lines 5", None),
        ("sh", "make everything", None),
        ("sh", "sort list.txt", None),
        ("python", "from genuslab import female_share", None),
        ("yaml", "bert:\n  window: 3\n", None),
        ("yaml", "set-resources:\n  bake:\n    runtime: 5\n", None),
        ("", "genuslab --help", None),
    ],
)
def test_a_stale_example_fails(language, code, output, small_files, tmp_path):
    folder = shutil.copytree(small_files, tmp_path / "reader")
    with chdir(folder), pytest.raises(AssertionError, match=r"^page\.md:7: "):
        run_block(Block("page.md:7", language, code, output), {})


def test_all_that_is_listed_as_not_run_is_in_the_manual():
    parts = [part for page in PAGES for block in blocks_of(page) for part in block.parts]
    unused = [start for start in NOT_RUN if not any(re.match(start, part) for part in parts)]
    assert not unused, f"No example starts like {unused}. Delete that from NOT_RUN."


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_options_and_settings_in_the_prose_exist(page):
    settings = setting_names()
    sections = "|".join({name.partition(".")[0] for name in settings if "." in name})
    for code in (span.content for span in spans_of(page) if span.type == "code_inline"):
        remedy = f"{page}: `{code}` names what genuslab does not have. Mend it."
        if GENUSLAB.match(code) or re.match(r"--\w", code):
            words = code.removeprefix(".venv/bin/").removeprefix("genuslab").split()
            command, arguments = subcommand(words)
            assert set(re.findall(r"--[\w-]+", " ".join(arguments))) <= options_of(command), remedy
        elif key := re.fullmatch(rf"((?:{sections})(?:\.\w+)+)(?:: .*)?", code):
            is_file = re.search(r"\.(py|tsv|npz|json|html|svg|png|md|yaml|smk|log)$", key[1])
            assert is_file or key[1] in settings, remedy


def anchors_of(page):
    """As GitHub makes them."""
    anchors = []
    for opening, heading in pairwise(tokens_of(page)):
        if opening.type == "heading_open":
            text = "".join(span.content for span in heading.children)
            anchors.append(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-"))
    return anchors


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md", "src/genuslab/data/README.md"])
def test_the_links_lead_somewhere(page):
    for link in filter(None, (s.attrs.get("href") or s.attrs.get("src") for s in spans_of(page))):
        if re.match(r"\w+:", link):
            continue
        file, _, anchor = unquote(link).partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), f"{page} links to {link}, but there is no such file."
        assert not anchor or anchor in anchors_of(target), (
            f"{page} links to {link}, but that page has only {', '.join(anchors_of(target))}."
        )
