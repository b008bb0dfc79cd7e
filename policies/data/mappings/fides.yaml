# Under each of Leeway's terms, the keys of Fideslang (Ethyca, CC BY 4.0) that include it, retired
# ones too. A key that stands under several terms means all of them, and one that is not listed
# takes its longest listed prefix. A broad key also stands wherever a key below it does;
# tests/policies/test_hierarchies.py checks this against the published hierarchy.
purposes:
  payment: essential essential.service essential.service.payment_processing
    third_party_sharing.payment_processing
  service: essential essential.service functional functional.service provide
  app_functionality: essential.service.operations
  customer_support: essential.service.operations essential.service.operations.support
    provide.service.operations.support
  communication: essential.service.notifications essential.service.upgrades
  remembering_choices: essential.legal_obligation functional.storage
    functional.storage.privacy_preferences
  security: essential essential.service essential.service.security
  fraud_prevention: analytics essential.fraud_detection essential.service.fraud_detection
    third_party_sharing.fraud_detection
  identity_check: essential.service.authentication
  legal_compliance: essential essential.legal_obligation third_party_sharing
    third_party_sharing.legal_obligation
  analytics: analytics analytics.reporting collect.analytics
  content_measurement: analytics.reporting.content_performance
  audience_research: analytics.reporting.campaign_insights
  product_improvement: analytics.reporting.system essential essential.service
    essential.service.operations essential.service.operations.improve functional functional.service
    functional.service.improve improve provide.service.operations.support.optimization
  personalisation: personalize
  basic_content: personalize.content.limited
  content_profiling: personalize.content.profiling personalize.profiling
  personalised_content: personalize.content.profiled
  device_storage: functional functional.storage
  advertising: advertising marketing
  ad_delivery: marketing.advertising.frequency_capping marketing.advertising.serving
  basic_ads: advertising.first_party.contextual marketing.advertising.first_party
    marketing.advertising.first_party.contextual
  ad_measurement: analytics analytics.reporting analytics.reporting.ad_performance
  direct_marketing: marketing.advertising.first_party marketing.communications sales
  third_party_ads: advertising.third_party advertising.third_party.personalized
    marketing.advertising.third_party
  ad_profiling: marketing.advertising.profiling
  personalised_ads: advertising.first_party.personalized advertising.third_party.personalized
    marketing.advertising.first_party marketing.advertising.first_party.targeted
    marketing.advertising.negative_targeting marketing.advertising.third_party
    third_party_sharing.personalized_advertising
  employment: employment
  ai_training: train_ai_system
  other_purposes: collect finance operations third_party_sharing
data:
  contact: user user.contact
  name: user.name
  email_address: user.contact.email
  phone_number: user.contact.fax_number user.contact.phone_number
  home_address: user.contact.address user.contact.city user.contact.country user.contact.postal_code
    user.contact.state user.contact.street
  other_contact: user.contact.organization user.contact.url
  demographics: user user.demographic
  date_of_birth: user.date_of_birth user.demographic.age_range user.demographic.date_of_birth
    user.non_specific_age
  gender: user.demographic.gender user.gender
  occupation: user.job_title user.organization user.workplace
  language: user.demographic.language
  family: user.demographic.marital_status
  user_id: user user.account user.account.username user.unique_id
  device_id: user user.cookie_id user.device user.device.cookie user.device.cookie_id
    user.device.device_id
  ip_address: user user.device user.device.ip_address
  device_fingerprint: user user.device user.unique_id
  government_id: user user.government_id
  password: system system.authentication user user.authorization user.authorization.credentials
    user.authorization.password user.credentials
  ethnicity: user user.demographic user.demographic.race_ethnicity user.race
  beliefs: user user.demographic user.demographic.political_opinion
    user.demographic.religious_belief user.political_opinion user.religious_belief
  sexual_orientation: user user.demographic user.demographic.sexual_orientation
    user.sexual_orientation
  criminal_record: user user.criminal_history
  biometrics: user user.authorization user.authorization.biometric user.biometric
    user.biometric_health user.credentials.biometric_credentials
  fingerprint: user.biometric.fingerprint
  other_biometrics: user.biometric.retinal user.biometric.voice
  health: user user.biometric user.biometric_health user.health_and_medical
  genetic_data: user.genetic user.health_and_medical.genetic
  other_health: user.health_and_medical.insurance_beneficiary_id user.health_and_medical.record_id
  financial: user user.financial
  credit_card: user.financial.credit_card user.payment
  bank_account: user.financial.bank_account user.payment
  purchase_history: user.behavior user.behavior.purchase_history user.payment
  location: user user.location
  coarse_location: user.location.imprecise
  precise_location: user.location.precise
  content: user user.content
  photos: user.content.public user.content.self_image
  videos: user.content.public
  address_book: user.social
  user_input: user.content.public user.social
  other_content: user.content.public
  activity: user user.behavior
  browsing_history: user.behavior.browsing_history user.browsing_history
  search_history: user.behavior.search_history user.search_history
  app_interactions: user.social user.telemetry
  interest_profile: user.demographic user.demographic.profile user.profiling
  other_activity: user.behavior.media_consumption user.media_consumption
  device_details: user user.device
  performance_data: user user.telemetry
  privacy_choices: user user.privacy_preferences
  other_technical: system system.operations user user.account user.account.settings user.telemetry
  home: user user.sensor user.user_sensor
  phone_sensors: user user.sensor user.user_sensor
  other_data: user user.childrens user.sensor user.user_sensor
third_party:  # uses that pass data on, whatever else the declaration says
  "yes": third_party_sharing marketing.advertising.third_party advertising.third_party
legal_basis:
  consent: consent
  legitimate_interest: legitimate_interests
  necessity: contract legal_obligations vital_interests
