# The names on the English pages of the two app stores, with the ids that mappings/ uses for them.
# Letter case, "&" for "and" and British spelling do not matter.
app_store:
  purposes:
    Third-Party Advertising: ThirdPartyAdvertising
    Developer's Advertising or Marketing: DeveloperAdvertising
    Analytics: Analytics
    Product Personalization: ProductPersonalization
    App Functionality: AppFunctionality
    Other Purposes: Other
  categories:
    Contact Info:
      Name: Name
      Email Address: EmailAddress
      Phone Number: PhoneNumber
      Physical Address: PhysicalAddress
      Other User Contact Info: OtherUserContactInfo
    Health & Fitness: {Health: Health, Fitness: Fitness}
    Financial Info:
      Payment Info: PaymentInfo
      Credit Info: CreditInfo
      Other Financial Info: OtherFinancialInfo
    Location: {Precise Location: PreciseLocation, Coarse Location: CoarseLocation}
    Sensitive Info: {Sensitive Info: SensitiveInfo}
    Contacts: {Contacts: Contacts}
    User Content:
      Emails or Text Messages: EmailsOrTextMessages
      Photos or Videos: PhotosorVideos
      Audio Data: AudioData
      Gameplay Content: GameplayContent
      Customer Support: CustomerSupport
      Other User Content: OtherUserContent
    Browsing History: {Browsing History: BrowsingHistory}
    Search History: {Search History: SearchHistory}
    Identifiers: {User ID: UserID, Device ID: DeviceID}
    Purchases: {Purchase History: PurchaseHistory}
    Usage Data:
      Product Interaction: ProductInteraction
      Advertising Data: AdvertisingData
      Other Usage Data: OtherUsageData
    Diagnostics:
      Crash Data: CrashData
      Performance Data: PerformanceData
      Other Diagnostic Data: OtherDiagnosticData
    Surroundings: {Environment Scanning: EnvironmentScanning}
    Body: {Hands: Hands, Head: Head}
    Other Data: {Other Data Types: OtherDataTypes}
play_store:
  purposes:
    App functionality: PSL_APP_FUNCTIONALITY
    Analytics: PSL_ANALYTICS
    Developer communications: PSL_DEVELOPER_COMMUNICATIONS
    Advertising or marketing: PSL_ADVERTISING
    Fraud prevention, security, and compliance: PSL_FRAUD_PREVENTION_SECURITY
    Personalization: PSL_PERSONALIZATION
    Account management: PSL_ACCOUNT_MANAGEMENT
  categories:
    Location: {Approximate location: PSL_APPROX_LOCATION, Precise location: PSL_PRECISE_LOCATION}
    Personal info:
      Name: PSL_NAME
      Email address: PSL_EMAIL
      User IDs: PSL_USER_ACCOUNT
      Address: PSL_ADDRESS
      Phone number: PSL_PHONE
      Race and ethnicity: PSL_RACE_ETHNICITY
      Political or religious beliefs: PSL_POLITICAL_RELIGIOUS
      Sexual orientation: PSL_SEXUAL_ORIENTATION_GENDER_IDENTITY
      Other info: PSL_OTHER_PERSONAL
    Financial info:
      User payment info: PSL_CREDIT_DEBIT_BANK_ACCOUNT_NUMBER
      Purchase history: PSL_PURCHASE_HISTORY
      Credit score: PSL_CREDIT_SCORE
      Other financial info: PSL_OTHER
    Health and fitness: {Health info: PSL_HEALTH, Fitness info: PSL_FITNESS}
    Messages:
      Emails: PSL_EMAILS
      SMS or MMS: PSL_SMS_CALL_LOG
      Other in-app messages: PSL_OTHER_MESSAGES
    Photos and videos: {Photos: PSL_PHOTOS, Videos: PSL_VIDEOS}
    Audio: &audio
      Voice or sound recordings: PSL_AUDIO
      Music files: PSL_MUSIC
      Other audio files: PSL_OTHER_AUDIO
    Audio files: *audio
    Files and docs: {Files and docs: PSL_FILES_AND_DOCS}
    Calendar: {Calendar events: PSL_CALENDAR}
    Contacts: {Contacts: PSL_CONTACTS}
    App activity:
      App interactions: PSL_USER_INTERACTION
      In-app search history: PSL_IN_APP_SEARCH_HISTORY
      Installed apps: PSL_APPS_ON_DEVICE
      Other user-generated content: PSL_USER_GENERATED_CONTENT
      Other actions: PSL_OTHER_APP_ACTIVITY
    Web browsing: {Web browsing history: PSL_WEB_BROWSING_HISTORY}
    App info and performance:
      Crash logs: PSL_CRASH_LOGS
      Diagnostics: PSL_PERFORMANCE_DIAGNOSTICS
      Other app performance data: PSL_OTHER_PERFORMANCE
    Device or other IDs: {Device or other IDs: PSL_DEVICE_ID}
