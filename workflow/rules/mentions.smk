from genuslab.annotation.labels import with_documents
from genuslab.studies.mentions import labelling_jobs

LABELLING_JOBS = labelling_jobs(plan.corpora["modern"].is_small)
# A noun is no group of documents, and has its own tables in any case.
GROUP_BY = [name for name in settings.modern.group_by if name != "noun"] if settings.modern else []
PARSING_NEEDS = needs(
    1000, lambda w: 1 + min(sizes.words("modern") / 4, settings.mentions.parse_budget / 100)
)
SAMPLE_NEEDS = needs(lambda w: 600 + sizes.vocabulary("modern") / 2)


rule find_mentions:
    """Choose the role nouns, and the tokens of theirs to parse."""
    input:
        shards=plan.shards("modern"),
    output:
        nouns=WORK / "mentions" / "nouns.parquet",
        candidates=WORK / "mentions" / "candidates.parquet",
        tables=directory(TABLES / "nouns"),
    log:
        LOGS / "find_mentions.log",
    benchmark:
        LOGS / "find_mentions.time.tsv"
    group:
        "corpus"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.one_pass("modern"),
    params:
        **step(
            "studies.mentions.steps.find_mentions",
            "Finding role nouns",
            settings=settings.nouns,
            budget=settings.mentions.parse_budget,
            group_by=GROUP_BY,
            seed=settings.seed,
        ),
    shell:
        STEP


rule label_mentions:
    """Parse and label the candidates of some of the nouns."""
    input:
        nouns=rules.find_mentions.output.nouns,
        candidates=rules.find_mentions.output.candidates,
        pipeline=rules.fetch_pipeline.output.record,
    output:
        labelled=WORK / "mentions" / "labelled-{part}.parquet",
    log:
        LOGS / "label_mentions-{part}.log",
    benchmark:
        LOGS / "label_mentions-{part}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **PARSING_NEEDS,
    params:
        **step(
            "studies.mentions.steps.label_mentions",
            "Parsing and labelling mentions",
            part=lambda w: int(w.part),
            parts=LABELLING_JOBS,
            full=settings.mentions.max_per_class,
            per_person=settings.mentions.max_per_referent,
        ),
    shell:
        STEP


rule attach_labels:
    """Find the mentions that people have labelled, and compare their labels."""
    input:
        shards=plan.shards("modern"),
        nouns=rules.find_mentions.output.nouns,
        pipeline=rules.fetch_pipeline.output.record,
    output:
        labelled=WORK / "mentions" / "people.parquet",
        tables=directory(TABLES / "labels"),
    log:
        LOGS / "attach_labels.log",
    benchmark:
        LOGS / "attach_labels.time.tsv"
    priority: 1
    group:
        "sample"
    conda:
        "../envs/shell.yaml"
    resources:
        **PARSING_NEEDS,
    params:
        **step(
            "studies.mentions.steps.attach_labels",
            "Attaching people's labels",
            also_reads=with_documents(plan.sheets),
            files=plan.sheets,
            seed=settings.seed,
        ),
    shell:
        STEP


rule sample_mentions:
    """Cap the classes and match the anchors."""
    input:
        shards=plan.shards("modern"),
        labelled=expand(rules.label_mentions.output.labelled, part=range(LABELLING_JOBS)),
        people=rules.attach_labels.output.labelled if plan.sheets else [],
    output:
        sample=WORK / "mentions" / "sample.parquet",
    log:
        LOGS / "sample_mentions.log",
    benchmark:
        LOGS / "sample_mentions.time.tsv"
    priority: 1
    group:
        "sample"
    conda:
        "../envs/shell.yaml"
    resources:
        **SAMPLE_NEEDS,
    params:
        **step(
            "studies.mentions.steps.sample_mentions",
            "Sampling mentions and matching anchors",
            settings=settings.mentions,
            people_only=bool(settings.labels and settings.labels.only),
            group_by=GROUP_BY,
        ),
    shell:
        STEP


rule mask_mentions:
    """Parse the sampled mentions' paragraphs for the words that show gender."""
    input:
        shards=plan.shards("modern"),
        sample=rules.sample_mentions.output.sample,
        pipeline=rules.fetch_pipeline.output.record,
    output:
        marks=WORK / "mentions" / "marks.parquet",
    log:
        LOGS / "mask_mentions.log",
    benchmark:
        LOGS / "mask_mentions.time.tsv"
    priority: 1
    group:
        "sample"
    conda:
        "../envs/shell.yaml"
    resources:
        **PARSING_NEEDS,
    params:
        **step("studies.mentions.steps.mask_mentions", "Finding the words that show gender"),
    shell:
        STEP


rule count_mentions:
    """Tabulate what was found, parsed and sampled."""
    input:
        shards=plan.shards("modern"),
        nouns=rules.find_mentions.output.nouns,
        labelled=expand(rules.label_mentions.output.labelled, part=range(LABELLING_JOBS)),
        people=rules.attach_labels.output.labelled if plan.sheets else [],
        sample=rules.sample_mentions.output.sample,
    output:
        tables=directory(TABLES / "mentions"),
    log:
        LOGS / "count_mentions.log",
    benchmark:
        LOGS / "count_mentions.time.tsv"
    group:
        "sample"
    conda:
        "../envs/shell.yaml"
    resources:
        **SAMPLE_NEEDS,
    params:
        **step(
            "studies.mentions.steps.count_mentions",
            "Counting mentions",
            settings=settings.mentions,
        ),
    shell:
        STEP


rule all_mentions:
    """Find, label and sample the mentions of the role nouns."""
    input:
        rules.find_mentions.output.tables,
        rules.count_mentions.output.tables,
        rules.attach_labels.output.tables if plan.sheets else [],
        rules.fetch_pipeline.output.record,
