# Questions come from these as well as from scenarios.yaml, which explains the fields. Each is
# something that real services do: they use the data that they hold for a second purpose, or take
# more than they need.

- service: An advertising company
  purposes: [device_storage, basic_ads, ad_profiling, personalised_ads, ad_measurement,
             cross_app_tracking]
  data: &vendor
    - ip_address
    - device_details
    - device_id
    - device_fingerprint
    - user_id
    - email_address
    - phone_number
    - browsing_history
    - activity
    - user_input
    - demographics
    - coarse_location
    - precise_location
    - interest_profile
    - privacy_choices
  days: [30, 1095]
  shares: 0.97
  silent: 0.02
  most: 12
  weight: 8
- service: A measurement company
  purposes: [content_measurement, audience_research, product_improvement, basic_content,
             content_profiling, personalised_content, device_storage, analytics]
  data: *vendor
  days: [30, 1095]
  shares: 0.97
  silent: 0.02
  most: 12
  weight: 8
- service: A fitness app
  purposes: [product_improvement, analytics, personalised_content, personalised_ads, ai_training,
             customer_support, app_functionality, medical_research, data_sale]
  data: [health, fitness, heart_beat, sleep, weight, precise_location, email_address, device_id]
  weight: 2
- service: A health app
  purposes: [app_functionality, customer_support, product_improvement, diagnosis, insurance_pricing]
  data: [health, disease_name, medication, genetic_data, date_of_birth, email_address]
  weight: 1.5
- service: A dating app
  purposes: [app_functionality, personalised_content, personalised_ads, identity_check,
             fraud_prevention]
  data: [sexual_orientation, ethnicity, beliefs, photos, precise_location, messages, face_scan,
         date_of_birth]
  weight: 1.5
- service: A polling institute
  purposes: [academic_research, research, audience_research]
  data: [beliefs, ethnicity, demographics, income, family, coarse_location]
  weight: 0.7
- service: A social network
  purposes: [app_functionality, personalisation, content_profiling, advertising, ai_training,
             analytics, security]
  data: [photos, videos, messages, address_book, precise_location, face_scan, activity, contact,
         identifiers]
  most: 6
  weight: 2
- service: A weather app
  purposes: [app_functionality, third_party_ads, analytics, data_sale]
  data: [precise_location, coarse_location, device_id, device_details, ip_address]
- service: A taxi app
  purposes: [navigation, payment, fraud_prevention, customer_support, delivery]
  data: [precise_location, contact, credit_card, purchase_history, device_fingerprint]
  most: 5
  weight: 1.5
- service: An online shop
  purposes: [personalisation, analytics, direct_marketing, fraud_prevention, credit_scoring,
             account_management, legal_compliance]
  data: [purchase_history, contact, browsing_history, search_history, credit_card, identifiers]
  most: 5
  weight: 2
- service: A banking app
  purposes: [payment, app_functionality, fraud_prevention, product_improvement, identity_check]
  data: [financial, fingerprint, face_scan, government_id, password, precise_location, identifiers]
  weight: 1.5
- service: An energy supplier
  purposes: [analytics, product_improvement, direct_marketing, research, energy_saving]
  data: [electricity_usage, gas_usage, home_address]
  most: 2
- service: A university
  purposes: [research, academic_research]
  data: [electricity_usage, accelerometer, indoor_climate]
  most: 1
