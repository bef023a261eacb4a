from genuslab.workflow.needs import PARSING_MINUTES

BENCH, SUBSTITUTES = settings.workbench, settings.substitutes

if BENCH:

    rule evaluate:
        """Score a model on the user's tests."""
        input:
            vectors=rules.train_modern.output.vectors,
        output:
            tables=directory(TABLES / "evaluation-{model}"),
        log:
            LOGS / "evaluate-{model}.log",
        benchmark:
            LOGS / "evaluate-{model}.time.tsv"
        conda:
            "../envs/shell.yaml"
        resources:
            **needs(lambda w: 1000 + sizes.vectors(w.model, sizes.words("modern")), 5),
        params:
            **step(
                "studies.workbench.steps.evaluate",
                "Testing word vectors",
                model=lambda w: w.model,
                tests=BENCH.tests,
                options=BENCH.options,
            ),
        shell:
            STEP


if SUBSTITUTES:
    TEXT = "substitutes" if SUBSTITUTES.corpus else "modern"
    TO_PARSE = plan.batches[TEXT]

    use rule fetch_pipeline as fetch_substitutes_pipeline with:
        output:
            record=WORK / "models" / "substitutes_spacy.json",
        log:
            LOGS / "fetch_substitutes_pipeline.log",
        benchmark:
            LOGS / "fetch_substitutes_pipeline.time.tsv"
        params:
            **step(
                "workflow.steps.fetch_pipeline",
                "Getting the spaCy pipeline",
                model=SUBSTITUTES.pipeline,
                language=SUBSTITUTES.language,
                cache=settings.cache,
                stamp=lambda w: plan.user_files.model_stamp(SUBSTITUTES.pipeline),
            ),

    rule parse:
        """Parse a part of a shard."""
        input:
            shard=WORK / TEXT / "shard-{shard}",
            pipeline=rules.fetch_substitutes_pipeline.output.record,
        output:
            parsed=directory(WORK / "parsed" / "shard-{shard}-part-{part}"),
        log:
            LOGS / "parse-{shard}-{part}.log",
        benchmark:
            LOGS / "parse-{shard}-{part}.time.tsv"
        conda:
            "../envs/shell.yaml"
        resources:
            **needs(
                lambda w: 1500 + sizes.vocabulary(TEXT),
                lambda w: 1
                + PARSING_MINUTES
                * sizes.words(TEXT, int(w.shard))
                / TO_PARSE[int(w.shard)].parsing_jobs,
            ),
        params:
            **step(
                "studies.workbench.steps.parse",
                "Parsing",
                language=SUBSTITUTES.language,
                part=lambda w: int(w.part),
                parts=lambda w: TO_PARSE[int(w.shard)].parsing_jobs,
            ),
        shell:
            STEP

    rule latent_model:
        """Count the three matrices of latent vector weighting, and factorise them."""
        input:
            parsed=[
                WORK / "parsed" / f"shard-{shard}-part-{part}"
                for shard, batch in enumerate(TO_PARSE)
                for part in range(batch.parsing_jobs)
            ],
            pipeline=rules.fetch_substitutes_pipeline.output.record,
        output:
            model=plan.results / "substitutes.npz",
        log:
            LOGS / "latent_model.log",
        benchmark:
            LOGS / "latent_model.time.tsv"
        conda:
            "../envs/shell.yaml"
        resources:
            **needs(
                lambda w: 1000 + 8 * sizes.vocabulary(TEXT), lambda w: 2 + sizes.words(TEXT) / 5
            ),
        params:
            **step(
                "studies.workbench.steps.latent_model",
                "Training the model of substitutes",
                language=SUBSTITUTES.language,
                weighting=SUBSTITUTES.model_dump(exclude={"corpus", "language", "spacy_model"}),
                seed=settings.seed,
            ),
        shell:
            STEP


rule all_workbench:
    """Train and test the word vectors, and train the model of substitutes."""
    input:
        [plan.vectors(model) for model in BENCH.models] if BENCH else [],
        expand(rules.evaluate.output.tables, model=BENCH.models) if BENCH and BENCH.files else [],
        [rules.latent_model.output, rules.fetch_substitutes_pipeline.output] if SUBSTITUTES else [],
