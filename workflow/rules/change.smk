from genuslab.studies.change import TrainingJobs, pair_folder

JOBS = TrainingJobs(settings, WORK, plan.corpora["historical"].is_small)
MAIN_MODEL = settings.change.model
COMPARING = settings.change.model_dump(exclude={"other_models"})


rule find_targets:
    """Find every token of the targets."""
    input:
        shards=plan.shards("historical"),
    output:
        tokens=WORK / "target-tokens.parquet",
    log:
        LOGS / "find_targets.log",
    benchmark:
        LOGS / "find_targets.time.tsv"
    group:
        "corpus"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.one_pass("historical"),
    params:
        **step(
            "studies.change.steps.find_targets",
            "Finding the targets",
            targets=settings.change.targets,
            words=settings.model(MAIN_MODEL).words,
        ),
    shell:
        STEP


rule train_period:
    """Train a period's models on all of its text, for some of the seeds."""
    input:
        shards=plan.shards("historical"),
    output:
        models=directory(WORK / "{model}" / "{period}" / "part-{part}"),
    log:
        LOGS / "train_period-{model}-{period}-{part}.log",
    benchmark:
        LOGS / "train_period-{model}-{period}-{part}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.training("historical", lambda w: len(JOBS.seeds(w.model)[0])),
    params:
        **step(
            "studies.change.steps.train_period",
            "Training",
            also_runs=model_code,
            training=JOBS.settings,
            period=lambda w: w.period,
            seeds=lambda w: JOBS.seeds(w.model)[int(w.part)],
        ),
    shell:
        STEP


rule train_without_source:
    """Train them again without each source that supplies over half of a target's tokens."""
    input:
        shards=plan.shards("historical"),
        tokens=rules.find_targets.output.tokens,
        whole=rules.train_period.output.models,
    output:
        models=directory(WORK / "{model}" / "{period}" / "without-{part}"),
    log:
        LOGS / "train_without_source-{model}-{period}-{part}.log",
    benchmark:
        LOGS / "train_without_source-{model}-{period}-{part}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.training("historical", lambda w: 3 * len(JOBS.seeds(w.model)[0])),
    params:
        **step(
            "studies.change.steps.train_without_source",
            "Training without a dominant source, if there is one",
            also_runs=model_code,
            training=JOBS.settings,
            period=lambda w: w.period,
            seeds=lambda w: JOBS.rerun_seeds(w.model)[int(w.part)],
            source=settings.change.source,
        ),
    shell:
        STEP


rule train_shuffled:
    """Train pairs of models after shuffling the documents between two periods."""
    input:
        shards=plan.shards("historical"),
    output:
        models=directory(WORK / "{model}" / pair_folder("{period}", "{later}") / "part-{part}"),
    log:
        LOGS / "train_shuffled-{model}-{period}-{later}-{part}.log",
    benchmark:
        LOGS / "train_shuffled-{model}-{period}-{later}-{part}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.training("historical", lambda w: len(JOBS.shuffles[0])),
    params:
        **step(
            "studies.change.steps.train_shuffled",
            "Training on shuffled documents",
            also_runs=model_code,
            training=JOBS.settings,
            pair=lambda w: [w.period, w.later],
            shuffles=lambda w: JOBS.shuffles[int(w.part)],
        ),
    shell:
        STEP


rule change:
    """Study 1: list the targets' neighbours and sources, and score their change."""
    input:
        shards=plan.shards("historical"),
        tokens=rules.find_targets.output.tokens,
        models=JOBS.periods(MAIN_MODEL, settings.change.periods) + JOBS.without_sources(MAIN_MODEL),
        shuffled=JOBS.shuffled(MAIN_MODEL),
    output:
        tables=directory(TABLES / "change"),
    log:
        LOGS / "change.log",
    benchmark:
        LOGS / "change.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            lambda w: 700
            + settings.change.seeds
            * max(sizes.period_vectors(MAIN_MODEL, settings.change.periods))
            * 2,
            lambda w: 1 + sizes.words("historical") / 50,
        ),
    params:
        **step(
            "studies.change.steps.change",
            "Comparing the periods",
            settings=COMPARING,
            words=settings.model(MAIN_MODEL).words,
            min_count=settings.model(MAIN_MODEL).min_count,
            seed=settings.seed,
        ),
    shell:
        STEP


rule other_model:
    """Study 1: list the neighbours and score the change with another kind of model."""
    input:
        models=lambda w: JOBS.periods(w.model, settings.change.periods)
        + JOBS.without_sources(w.model),
        shuffled=lambda w: JOBS.shuffled(w.model),
        main=rules.change.output.tables,
    output:
        tables=directory(TABLES / "change-{model}"),
    log:
        LOGS / "other_model-{model}.log",
    benchmark:
        LOGS / "other_model-{model}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            lambda w: 700
            + settings.change.seeds
            * max(sizes.period_vectors(w.model, settings.change.periods))
            * 2,
            lambda w: 1 + sizes.words("historical") / 50,
        ),
    params:
        **step(
            "studies.change.steps.other_model",
            "Comparing the periods again",
            model=lambda w: w.model,
            settings=COMPARING,
        ),
    shell:
        STEP


rule lean:
    """Measure whether a list of words lies nearer to women or to men, period by period."""
    input:
        models=JOBS.periods(MAIN_MODEL, settings.lean_periods),
    output:
        tables=directory(TABLES / "lean"),
    log:
        LOGS / "lean.log",
    benchmark:
        LOGS / "lean.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            lambda w: 700
            + settings.change.seeds
            * sum(sizes.period_vectors(MAIN_MODEL, settings.lean_periods))
            / 2,
            lambda w: 1 + sizes.words("historical") / 50,
        ),
    params:
        **step(
            "studies.change.steps.lean",
            "Measuring the gender lean",
            periods=settings.lean_periods,
            settings=settings.lean,
            seed=settings.seed,
        ),
    shell:
        STEP


rule all_change:
    """Run study 1."""
    input:
        rules.change.output.tables,
        expand(rules.other_model.output.tables, model=settings.change.models[1:]),
        rules.lean.output.tables if settings.lean_periods else [],
