# Leeway's built-in vocabulary. A term covers every term below it.
#   label    everyday words that fit after "for" (purposes) or "your" (data)
#   parent   the broader term
#   reading  a series of sensor values, to which levels of detail apply
#   reveals  what else can be read from it, at any level; hard limits count this
#   vague    says too little for a policy that uses it to be accepted unasked
# A leaf such as other_activity is what its branch holds beside the named leaves.

purposes:
  medical: {label: health care}
  treatment: {parent: medical, label: your treatment}
  diagnosis: {parent: medical, label: diagnosing an illness}
  fitness_coaching: {label: fitness coaching}
  research: {label: research}
  medical_research: {parent: research, label: medical research}
  academic_research: {parent: research, label: academic research}
  payment: {label: taking a payment}
  billing: {parent: payment, label: billing you for what you use}
  service: {label: providing the service}
  app_functionality: {parent: service, label: making the app work}
  account_management: {parent: service, label: managing your account}
  customer_support: {parent: service, label: customer support}
  communication: {parent: service, label: sending you messages about the service}
  delivery: {parent: service, label: delivering an order}
  navigation: {parent: service, label: maps and directions}
  remembering_choices: {parent: service, label: remembering your privacy choices}
  security: {label: security}
  fraud_prevention: {parent: security, label: preventing fraud and fixing errors}
  identity_check: {parent: security, label: checking who you are}
  legal_compliance: {label: meeting legal duties}
  smart_home: {label: running your home}
  home_automation: {parent: smart_home, label: controlling heating and lights}
  home_security: {parent: smart_home, label: guarding your home}
  energy: {label: managing energy}
  energy_saving: {parent: energy, label: advice on saving energy}
  grid_planning: {parent: energy, label: planning the power grid}
  analytics: {label: studying how the service is used}
  content_measurement: {parent: analytics, label: measuring how content performs}
  audience_research: {parent: analytics, label: statistics about audiences}
  product_improvement: {parent: analytics, label: improving products}
  personalisation: {label: tailoring the service to you}
  basic_content: {parent: personalisation, label: choosing content without a profile}
  content_profiling: {parent: personalisation, label: building a profile to tailor content}
  personalised_content: {parent: personalisation, label: choosing content from your profile}
  device_storage: {label: storing cookies on your device and reading them}
  advertising: {label: advertising}
  ad_delivery: {parent: advertising, label: delivering ads and content}
  basic_ads: {parent: advertising, label: choosing ads without a profile}
  ad_measurement: {parent: advertising, label: measuring how ads perform}
  direct_marketing: {parent: advertising, label: marketing its own offers to you}
  third_party_ads: {parent: advertising, label: showing ads from other companies}
  ad_profiling: {parent: advertising, label: building a profile for advertising}
  personalised_ads: {parent: advertising, label: choosing ads from your profile}
  cross_app_tracking: {parent: advertising, label: following you across apps and sites}
  assessment: {label: making decisions about you}
  insurance_pricing: {parent: assessment, label: pricing your insurance}
  credit_scoring: {parent: assessment, label: rating your credit}
  employment: {parent: assessment, label: hiring and managing staff}
  ai_training: {label: training AI models}
  data_sale: {label: selling data}
  other_purposes: {label: purposes that it does not name, vague: true}

data:
  contact: {label: contact details}
  name: {parent: contact, label: name}
  email_address: {parent: contact, label: email address}
  phone_number: {parent: contact, label: phone number}
  home_address: {parent: contact, label: home address}
  other_contact: {parent: contact, label: other contact details}
  demographics: {label: personal background}
  date_of_birth: {parent: demographics, label: date of birth}
  gender: {parent: demographics, label: gender}
  occupation: {parent: demographics, label: job and education}
  language: {parent: demographics, label: language}
  family: {parent: demographics, label: family and relationships}
  other_demographics: {parent: demographics, label: other personal details}
  identifiers: {label: online identifiers}
  user_id: {parent: identifiers, label: account ID}
  device_id: {parent: identifiers, label: device ID}
  ip_address: {parent: identifiers, label: IP address}
  device_fingerprint: {parent: identifiers, label: device fingerprint}
  credentials: {label: proofs of identity}
  government_id: {parent: credentials, label: passport or ID number}
  password: {parent: credentials, label: passwords}
  sensitive: {label: most sensitive details}
  ethnicity: {parent: sensitive, label: ethnic origin}
  beliefs: {parent: sensitive, label: political or religious beliefs}
  sexual_orientation: {parent: sensitive, label: sexual orientation}
  criminal_record: {parent: sensitive, label: criminal record}
  other_sensitive: {parent: sensitive, label: other sensitive details}
  biometrics: {label: biometric data}
  face_scan: {parent: biometrics, label: face scan}
  fingerprint: {parent: biometrics, label: fingerprints}
  body_movement: {parent: biometrics, label: head and hand movements}
  other_biometrics: {parent: biometrics, label: other biometric data}
  health: {label: health data}
  blood_pressure: {parent: health, label: blood pressure}
  heart_beat: {parent: health, label: heart rate}
  weight: {parent: health, label: weight}
  height: {parent: health, label: height}
  disease_name: {parent: health, label: illnesses}
  medication: {parent: health, label: medication}
  genetic_data: {parent: health, label: genetic data}
  sleep: {parent: health, label: sleep patterns}
  fitness: {parent: health, label: exercise data}
  other_health: {parent: health, label: other health data}
  financial: {label: financial data}
  credit_card: {parent: financial, label: payment card details}
  bank_account: {parent: financial, label: bank account}
  purchase_history: {parent: financial, label: purchase history}
  credit_score: {parent: financial, label: credit score}
  income: {parent: financial, label: income}
  other_financial: {parent: financial, label: other financial data}
  location: {label: location}
  coarse_location: {parent: location, label: rough location}
  precise_location: {parent: location, label: precise location}
  content: {label: messages and files}
  emails: {parent: content, label: emails}
  messages: {parent: content, label: text and chat messages}
  photos: {parent: content, label: photos}
  videos: {parent: content, label: videos}
  voice_recordings: {parent: content, label: voice recordings}
  music_files: {parent: content, label: music and audio files}
  documents: {parent: content, label: documents}
  calendar: {parent: content, label: calendar}
  address_book: {parent: content, label: address book}
  user_input: {parent: content, label: posts and form entries}
  support_requests: {parent: content, label: support requests}
  other_content: {parent: content, label: other content}
  activity: {label: online activity}
  browsing_history: {parent: activity, label: browsing history, reveals: [search_history]}
  search_history: {parent: activity, label: search history}
  app_interactions: {parent: activity, label: taps and clicks}
  ad_interactions: {parent: activity, label: responses to ads}
  gameplay: {parent: activity, label: gameplay}
  installed_apps: {parent: activity, label: list of installed apps}
  interest_profile: {parent: activity, label: interest profile}
  other_activity: {parent: activity, label: other usage data}
  technical: {label: technical data}
  device_details: {parent: technical, label: device and browser details}
  crash_logs: {parent: technical, label: crash reports}
  performance_data: {parent: technical, label: performance data}
  privacy_choices: {parent: technical, label: privacy choices}
  other_technical: {parent: technical, label: other technical data}
  home: {label: smart-home data}
  electricity_usage: {parent: home, label: electricity use, reading: true, reveals: [presence, appliance_use]}
  gas_usage: {parent: home, label: gas use, reading: true, reveals: [presence]}
  water_usage: {parent: home, label: water use, reading: true, reveals: [presence]}
  indoor_climate: {parent: home, label: indoor temperature and air quality, reading: true, reveals: [presence]}
  motion: {parent: home, label: motion sensor readings, reading: true, reveals: [presence]}
  presence: {parent: home, label: presence at home}
  appliance_use: {parent: home, label: appliance use, reveals: [presence]}
  surroundings: {parent: home, label: room scans}
  phone_sensors: {label: phone sensor readings, reading: true}
  accelerometer: {parent: phone_sensors, label: phone's movements, reading: true}
  battery_level: {parent: phone_sensors, label: phone's battery level, reading: true}
  other_data: {label: data that it does not name, vague: true}
