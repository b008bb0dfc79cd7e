# Under each of Leeway's terms, the response ids of Google Play's data safety form.
# An id that stands under several terms means all of them. An "other" id stands under the leaves
# of its branch that no other id names.
purposes:
  app_functionality: PSL_APP_FUNCTIONALITY
  analytics: PSL_ANALYTICS
  communication: PSL_DEVELOPER_COMMUNICATIONS
  security: PSL_FRAUD_PREVENTION_SECURITY
  legal_compliance: PSL_FRAUD_PREVENTION_SECURITY
  advertising: PSL_ADVERTISING
  personalisation: PSL_PERSONALIZATION
  account_management: PSL_ACCOUNT_MANAGEMENT
data:
  name: PSL_NAME
  email_address: PSL_EMAIL
  user_id: PSL_USER_ACCOUNT
  home_address: PSL_ADDRESS
  phone_number: PSL_PHONE
  ethnicity: PSL_RACE_ETHNICITY
  beliefs: PSL_POLITICAL_RELIGIOUS
  sexual_orientation: PSL_SEXUAL_ORIENTATION_GENDER_IDENTITY
  date_of_birth: PSL_OTHER_PERSONAL
  gender: PSL_OTHER_PERSONAL
  occupation: PSL_OTHER_PERSONAL
  language: PSL_OTHER_PERSONAL
  family: PSL_OTHER_PERSONAL
  other_demographics: PSL_OTHER_PERSONAL
  credit_card: PSL_CREDIT_DEBIT_BANK_ACCOUNT_NUMBER
  bank_account: PSL_CREDIT_DEBIT_BANK_ACCOUNT_NUMBER
  purchase_history: PSL_PURCHASE_HISTORY
  credit_score: PSL_CREDIT_SCORE
  income: PSL_OTHER
  other_financial: PSL_OTHER
  coarse_location: PSL_APPROX_LOCATION
  precise_location: PSL_PRECISE_LOCATION
  browsing_history: PSL_WEB_BROWSING_HISTORY
  emails: PSL_EMAILS
  messages: PSL_SMS_CALL_LOG PSL_OTHER_MESSAGES
  photos: PSL_PHOTOS
  videos: PSL_VIDEOS
  voice_recordings: PSL_AUDIO
  music_files: PSL_MUSIC PSL_OTHER_AUDIO
  health: PSL_HEALTH
  fitness: PSL_FITNESS
  address_book: PSL_CONTACTS
  calendar: PSL_CALENDAR
  crash_logs: PSL_CRASH_LOGS
  performance_data: PSL_PERFORMANCE_DIAGNOSTICS
  other_technical: PSL_OTHER_PERFORMANCE
  documents: PSL_FILES_AND_DOCS
  app_interactions: PSL_USER_INTERACTION
  search_history: PSL_IN_APP_SEARCH_HISTORY
  installed_apps: PSL_APPS_ON_DEVICE
  user_input: PSL_USER_GENERATED_CONTENT
  other_content: PSL_USER_GENERATED_CONTENT
  gameplay: PSL_OTHER_APP_ACTIVITY
  other_activity: PSL_OTHER_APP_ACTIVITY
  device_id: PSL_DEVICE_ID
