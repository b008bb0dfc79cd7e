# Under each of Leeway's terms, the ids of IAB Europe's Transparency and Consent Framework.
# An id that stands under several terms means all of them. Each purpose has one term of its own,
# so a decision can be traced back to its id.
purposes:
  device_storage: 1
  basic_ads: 2
  ad_profiling: 3
  personalised_ads: 4
  content_profiling: 5
  personalised_content: 6
  ad_measurement: 7
  content_measurement: 8
  audience_research: 9
  product_improvement: 10
  basic_content: 11
specialPurposes:
  fraud_prevention: 1
  ad_delivery: 2
  remembering_choices: 3
dataDeclaration:
  ip_address: 1
  device_details: 2
  device_id: 3
  device_fingerprint: 4
  user_id: 5
  email_address: 5  # the identifier is made from an email address or a phone number
  phone_number: 5
  browsing_history: 6
  search_history: 6
  installed_apps: 6  # "apps you are using"
  app_interactions: 6
  ad_interactions: 6
  user_input: 7
  demographics: 7  # what was given for an account, such as age or occupation
  coarse_location: 8
  precise_location: 9
  interest_profile: 10
  privacy_choices: 11
features:  # 1 and 2 are a use of their own; 3 is a kind of data
  cross_app_tracking: 1 2
  device_fingerprint: 3
specialFeatures:
  precise_location: 1
  device_fingerprint: 2
