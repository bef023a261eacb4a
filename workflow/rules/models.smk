rule fetch_pipeline:
    """Download spaCy's pipeline into the cache, unless it is there."""
    input:
        history=plan.history(),
    output:
        record=WORK / "models" / "spacy.json",
    log:
        LOGS / "fetch_pipeline.log",
    benchmark:
        LOGS / "fetch_pipeline.time.tsv"
    priority: 3
    localrule: True
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(),
    params:
        **step(
            "workflow.steps.fetch_pipeline",
            "Getting the spaCy pipeline",
            model=settings.spacy_model,
            language="de",
            cache=settings.cache,
            stamp=lambda w: plan.user_files.model_stamp(settings.spacy_model),
        ),
    shell:
        STEP


rule fetch_encoder:
    """Download the encoder into the cache, and settle the precision for the whole run."""
    input:
        history=plan.history(),
    output:
        record=WORK / "models" / "encoder.json",
    log:
        LOGS / "fetch_encoder.log",
    benchmark:
        LOGS / "fetch_encoder.time.tsv"
    priority: 3
    localrule: True
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(megabytes=1200),
    params:
        **step(
            "workflow.steps.fetch_encoder",
            "Getting the encoder",
            model=settings.bert.model,
            cache=settings.cache,
            precision=settings.bert.precision,
            stamp=lambda w: plan.user_files.model_stamp(settings.bert.model),
        ),
    shell:
        STEP


rule train_modern:
    """Train a model on the modern corpus. It takes long and cannot be split, so it starts first."""
    input:
        shards=plan.shards("modern"),
    output:
        vectors=plan.vectors("{model}"),
    log:
        LOGS / "train_modern-{model}.log",
    benchmark:
        LOGS / "train_modern-{model}.time.tsv"
    priority: 2
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.training("modern"),
    params:
        **step(
            "workflow.steps.train_modern",
            "Training on the modern corpus",
            also_runs=model_code,
            for_checks={"asked_for": settings.workbench.models if settings.workbench else []},
            model=lambda w: w.model,
            settings=lambda w: settings.model(w.model),
            seed=settings.seed,
        ),
    shell:
        STEP
