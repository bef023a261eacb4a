# A work is listed where the methods cite it by its key, with or without brackets around the year.
Bojanowski et al. 2017: Bojanowski, P., Grave, E., Joulin, A. & Mikolov, T. 2017. Enriching word vectors
  with subword information. Transactions of the Association for Computational Linguistics 5, 135–146.
Devlin et al. 2019: 'Devlin, J., Chang, M.-W., Lee, K. & Toutanova, K. 2019. BERT: Pre-training of deep
  bidirectional transformers for language understanding. Proceedings of NAACL-HLT 2019, 4171–4186.'
Fieller 1954: Fieller, E. C. 1954. Some problems in interval estimation. Journal of the Royal Statistical
  Society, Series B 16(2), 175–185.
Garg et al. 2018: Garg, N., Schiebinger, L., Jurafsky, D. & Zou, J. 2018. Word embeddings quantify 100
  years of gender and ethnic stereotypes. Proceedings of the National Academy of Sciences 115(16), E3635–E3644.
Holm 1979: Holm, S. 1979. A simple sequentially rejective multiple test procedure. Scandinavian Journal
  of Statistics 6(2), 65–70.
Levy et al. 2015: Levy, O., Goldberg, Y. & Dagan, I. 2015. Improving distributional similarity with lessons
  learned from word embeddings. Transactions of the Association for Computational Linguistics 3, 211–225.
Mikolov et al. 2013: Mikolov, T., Chen, K., Corrado, G. & Dean, J. 2013. Efficient estimation of word
  representations in vector space. arXiv:1301.3781.
Pennington et al. 2014: 'Pennington, J., Socher, R. & Manning, C. D. 2014. GloVe: Global vectors for word
  representation. Proceedings of EMNLP 2014, 1532–1543.'
Rescorla & Wagner 1972: 'Rescorla, R. A. & Wagner, A. R. 1972. A theory of Pavlovian conditioning: Variations
  in the effectiveness of reinforcement and nonreinforcement. In A. H. Black & W. F. Prokasy (eds.), Classical
  conditioning II: Current research and theory, 64–99. New York: Appleton-Century-Crofts.'
Schmitz 2024: 'Schmitz, D. 2024. Instances of bias: The gendered semantics of generic masculines in German
  revealed by instance vectors. Zeitschrift für Sprachwissenschaft 43(2), 295–325. doi:10.1515/zfs-2024-2010.'
Schmitz et al. in preparation: Schmitz, Ochs, Müller-Spitzer & Rüdiger. In preparation. As presented in
  D. Schmitz's talk Word Embeddings und genderlinguistische Forschung, 20 October 2025.
Schmitz et al. 2023: 'Schmitz, D., Schneider, V. & Esser, J. 2023. No genericity in sight: An exploration
  of the semantics of masculine generics in German. Glossa Psycholinguistics. doi:10.5070/G6011192.'
Sökefeld & Amaral 2025: Sökefeld, C. & Amaral, P. 2025. Semantic change of female-denoting nouns in diachronic
  German corpora. Proceedings of the Linguistic Society of America 10(1), 5905. doi:10.3765/plsa.v10i1.5905.
van der Maaten & Hinton 2008: van der Maaten, L. & Hinton, G. 2008. Visualizing data using t-SNE. Journal
  of Machine Learning Research 9, 2579–2605.
Wilson 1927: Wilson, E. B. 1927. Probable inference, the law of succession, and statistical inference.
  Journal of the American Statistical Association 22(158), 209–212.
