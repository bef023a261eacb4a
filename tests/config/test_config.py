import runpy

import pytest
import yaml
from support import ROOT, genuslab

from genuslab import UserError
from genuslab.corpus.targets import read_targets
from genuslab.mentions.noun_list import read_nouns
from genuslab.workflow.config_file import load_config

START = "name: mine\nmodern:\n  files: news/*.txt\n"


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "config.yaml").write_text(text, encoding)
    return load_config(tmp_path / "config.yaml")


def test_paths_are_relative_to_the_config_and_a_study_needs_its_corpus(tmp_path):
    config = load(
        tmp_path, START.replace("news", "Blätter") + "ndl:\n  rate: 1e-4\nbert:\n", "cp1252"
    )
    assert config.modern.files == [tmp_path / "Blätter" / "*.txt"]
    assert config.active_studies == ["forms", "ndl", "instance_vectors", "bert"]
    assert config.ndl.rate == 0.0001


def test_no_break_spaces_from_a_web_page(tmp_path):
    assert load(tmp_path, START.replace(" ", "\xa0")) == load(tmp_path, START)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            START + "word2vec:\n  epoch: 3",
            '"word2vec.epoch" is not a setting. Did you mean "epochs"',
        ),
        (START + "Historical:\n  files: [a]", 'Did you mean "historical"'),
        (START + "rate: 0.1", 'Did you mean "ndl.rate"'),
        (START + "ndl:\n  rate: 0,1", "ndl.rate is '0,1'"),
        (START + "seed: 1\nseed: 2", 'line 5: "seed" is given twice'),
        (START + "change:\n  last_year: 1300", "last_year 1300 is before first_year 1350"),
        (START + "demo: {}", "generates its own corpora"),
        ("name: mine\nmodern: news.txt", 'such as "files: ..."'),
        ("name: mine", "no study has its corpus"),
        (START.replace("mine", "../up"), "may hold only letters"),
        (START.replace("mine", "reference"), "holds the published run"),
        (START.replace("news/", ""), "in quotation marks"),
        ("", "holds no settings"),
    ],
)
def test_mistakes_are_named_with_their_remedy(tmp_path, text, message):
    with pytest.raises(UserError) as error:
        load(tmp_path, text)
    assert message in str(error.value)


def test_the_command_refuses_a_bad_config_before_it_writes_anything(tmp_path):
    (tmp_path / "config.yaml").write_text(START + "sead: 3")
    assert 'Did you mean "seed"' in genuslab("run", "config.yaml", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("name", ["config", "open-corpora", "papers"])
def test_the_shipped_configs_run_all_studies(name):
    assert len(load_config(ROOT / "config" / f"{name}.yaml").active_studies) == 5


def test_the_table_of_settings_is_current():
    script = runpy.run_path(ROOT / "scripts" / "write_config_reference.py")
    current = script["README"].read_text("utf-8")
    assert current == script["reference"](), "run: python scripts/write_config_reference.py"


@pytest.mark.parametrize(
    "lines",
    [
        "modern: {files: a.txt, max_documents: 100.000}",
        "demo: {}\nchange: {min_words: 50.000}",
        "demo: {}\nndl: {max_events: '830.000'}",
        "demo: {}\nbert: {windows: [1.000]}",
    ],
)
def test_a_point_between_thousands_is_not_read_as_a_decimal_point(tmp_path, lines):
    (tmp_path / "config.yaml").write_text(f"name: a\n{lines}")
    with pytest.raises(UserError, match="without a point, as in 100000"):
        load_config(tmp_path / "config.yaml")


def assert_kept(written, read, folder):
    if isinstance(written, dict):
        for key, value in written.items():
            assert_kept(value, read[key], folder)
    elif isinstance(written, list):
        for pair in zip(written, read, strict=True):
            assert_kept(*pair, folder)
    else:
        assert read in (written, str(folder / str(written)))


@pytest.mark.parametrize("name", ["config.yaml", "all-settings.yaml"])
def test_a_config_of_the_last_release_opens_whole(name):
    """Commit a8abb9d wrote the first with `genuslab init`, and the second from all its settings."""
    path = ROOT / "tests" / "stored" / "config-a8abb9d" / name
    config = load_config(path)
    assert_kept(yaml.safe_load(path.read_bytes()), config.model_dump(mode="json"), path.parent)
    assert "Magd" in read_targets(config.change.targets).words
    assert len(read_nouns(config.nouns.file)) == 113
