# Under each of Leeway's terms, Apple's constants without NSPrivacyCollectedDataType(Purpose).
# A constant that stands under several terms means all of them. An "other" constant stands under
# the leaves that its definition includes and no other constant names.
purposes:
  third_party_ads: ThirdPartyAdvertising
  direct_marketing: DeveloperAdvertising
  analytics: Analytics
  personalisation: ProductPersonalization
  app_functionality: AppFunctionality
  security: AppFunctionality  # authenticating the user, preventing fraud, security measures
  customer_support: AppFunctionality
  other_purposes: Other
data:
  name: Name
  email_address: EmailAddress
  phone_number: PhoneNumber
  home_address: PhysicalAddress
  other_contact: OtherUserContactInfo
  health: Health
  fitness: Fitness
  credit_card: PaymentInfo
  bank_account: PaymentInfo
  credit_score: CreditInfo
  income: OtherFinancialInfo
  other_financial: OtherFinancialInfo
  precise_location: PreciseLocation
  coarse_location: CoarseLocation
  sensitive: SensitiveInfo
  biometrics: SensitiveInfo
  genetic_data: SensitiveInfo
  other_health: SensitiveInfo  # pregnancy, childbirth, disability
  address_book: Contacts
  emails: EmailsOrTextMessages
  messages: EmailsOrTextMessages
  photos: PhotosorVideos
  videos: PhotosorVideos
  voice_recordings: AudioData
  gameplay: GameplayContent
  support_requests: CustomerSupport
  user_input: OtherUserContent  # free text fields
  documents: OtherUserContent
  calendar: OtherUserContent
  music_files: OtherUserContent
  other_content: OtherUserContent
  browsing_history: BrowsingHistory
  search_history: SearchHistory
  user_id: UserID
  device_id: DeviceID
  purchase_history: PurchaseHistory
  app_interactions: ProductInteraction
  ad_interactions: AdvertisingData
  other_activity: OtherUsageData
  crash_logs: CrashData
  performance_data: PerformanceData
  device_details: OtherDiagnosticData
  other_technical: OtherDiagnosticData
  surroundings: EnvironmentScanning
  body_movement: Hands Head
  other_biometrics: Hands  # the structure of the hand
  other_data: OtherDataTypes
