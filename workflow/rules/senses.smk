SENSES = plan.studies["senses"]
BY_BERT = settings.senses.vectors == "bert"
ENCODER = rules.fetch_encoder.output.record if BY_BERT else []

if SENSES.of_targets:

    rule target_senses:
        """Cluster the uses of each target of study 1."""
        input:
            shards=plan.shards("historical"),
            tokens=rules.find_targets.output.tokens,
            models=[] if BY_BERT else JOBS.periods(MAIN_MODEL, settings.change.regular_periods),
            encoder=ENCODER,
        output:
            tables=directory(TABLES / "target_senses"),
        log:
            LOGS / "target_senses.log",
        benchmark:
            LOGS / "target_senses.time.tsv"
        conda:
            "../envs/shell.yaml"
        resources:
            **needs(
                lambda w: 700
                + 1700 * BY_BERT
                + 2 * sum(sizes.period_vectors(MAIN_MODEL, settings.change.periods)),
                lambda w: 1 + 60 * BY_BERT + sizes.words("historical") / 50,
            ),
        params:
            **step(
                "studies.senses.steps.target_senses",
                "Clustering the targets' uses",
                targets=settings.change.targets,
                periods=settings.change.regular_periods,
                source=settings.change.source,
                words=settings.model(MAIN_MODEL).words,
                settings=settings.senses.model_dump(exclude={"nouns", "frequent_nouns"}),
                seed=settings.seed,
            ),
        shell:
            STEP


if SENSES.of_nouns:

    rule noun_senses:
        """Cluster the uses of the most frequent role nouns."""
        input:
            shards=plan.shards("modern"),
            nouns=rules.find_mentions.output.nouns,
            sample=rules.sample_mentions.output.sample,
            vectors=[] if BY_BERT else WORD_VECTORS,
            encoder=ENCODER,
            pipeline=rules.fetch_pipeline.output.record if BY_BERT else [],
        output:
            tables=directory(TABLES / "noun_senses"),
        log:
            LOGS / "noun_senses.log",
        benchmark:
            LOGS / "noun_senses.time.tsv"
        conda:
            "../envs/shell.yaml"
        resources:
            **(
                needs(lambda w: 2400 + sizes.vocabulary("modern"), 60)
                if BY_BERT
                else INSTANCE_NEEDS
            ),
        params:
            **step(
                "studies.senses.steps.noun_senses",
                "Clustering the role nouns' uses",
                pretrained=None if BY_BERT else settings.instance_vectors.pretrained,
                words=settings.model(settings.instance_vectors.model).words,
                settings=settings.senses,
                seed=settings.seed,
            ),
        shell:
            STEP


rule all_senses:
    """Cluster the uses of the targets and of the role nouns."""
    input:
        rules.target_senses.output.tables if SENSES.of_targets else [],
        rules.noun_senses.output.tables if SENSES.of_nouns else [],
        ENCODER,
