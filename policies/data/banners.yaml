# The kinds of category that a consent banner offers, and the purposes that each stands for.
#   purposes  a category of this kind is switched on only if all of them are accepted
#   names     words that give a category this kind when they stand in its name
#   anywhere  words that do so in its description too
# Words are written in lower case without accents, and YouTube reads as "you tube".
# A final * stands for any ending.

functional:
  purposes: [app_functionality]
  names: [functional*, preference*, funktional*, praferenz*, fonctionnel*, funcional*, preferencia*,
          funzional*, preferenz*, functione*, voorkeur*]

support:
  purposes: [customer_support]
  names: [support, chat, livechat, helpdesk]

security:
  purposes: [security]
  names: [security, fraud, sicherheit, securite, seguridad, sicurezza]

analytics:
  purposes: [analytics]
  names: [performance, measurement, metrics, audience, leistung*, mesure*, rendimiento]
  anywhere: [analytic*, analys*, analyt*, analitic*, analisi*, statisti*, estadistic*, heatmap*,
             session record*, session replay*, hotjar, matomo]

personalisation:
  purposes: [personalisation]
  anywhere: [personalis*, personaliz*, personnalis*, recommendation*]

# An embedded player or button comes from another company, which sees each page that carries it.
embedded:
  purposes: [app_functionality, cross_app_tracking]
  names: [social*, media, video*, embed*, comment*, maps, medien, sociaux]
  anywhere: [social media, social network*, youtube, you tube, facebook, instagram, twitter, tiktok,
             tik tok, linkedin, linked in]

advertising:
  purposes: [advertising]
  names: [track*, partner*, promotion*, commercial*]
  anywhere: [ad, ads, adwords, adsense, doubleclick, double click, advert*, marketing,
             remarketing, targeting, targeted,
             retarget*, profiling, pixel*, sponsor*, affiliat*, cross site, across sites,
             across websites, other sites, other websites, werb*, publicit*, publicidad*,
             pubblicit*, profilazione, ciblage, reclame*]

sale:
  purposes: [data_sale]
  anywhere: [sale, sell*, sold, broker*, verkauf*, vente, venta, vendita]
