# Under each of Leeway's terms, the terms of the W3C Data Privacy Vocabulary 2.3 that include it.
# A term that stands under several means all of them. A broad term also stands wherever a term
# below it does; tests/policies/test_hierarchies.py checks this against the published hierarchy.
# The DPV's terms are by the W3C DPVCG, under the W3C Software and Document License.
purposes:
  research: CommercialPurpose CommercialResearch NonCommercialPurpose NonCommercialResearch Purpose
    ResearchAndDevelopment
  medical_research: ImproveHealthcare PublicBenefit
  academic_research: AcademicResearch ScientificResearch
  payment: PaymentManagement Purpose ServiceManagement
  service: FulfilmentOfContractualObligation FulfilmentOfObligation Purpose
    RequestedServiceProvision ServiceManagement ServiceProvision
  app_functionality: RepairImpairments SearchFunctionalities TechnicalServiceProvision
  account_management: AccountManagement EstablishContractualAgreement ServiceRegistration
  customer_support: CommunicationForCustomerCare CommunicationManagement CustomerCare
    CustomerClaimsManagement CustomerManagement
  communication: CommunicationManagement
  delivery: CustomerManagement CustomerOrderManagement DeliveryOfGoods
  security: EnforceAccessControl EnforceSecurity Purpose
  fraud_prevention: CounterMoneyLaundering FraudPreventionAndDetection MaintainFraudDatabase
    MisusePreventionAndDetection
  identity_check: AgeVerification IdentityAuthentication IdentityVerification Verification
  legal_compliance: FulfilmentOfObligation LegalCompliance OrganisationComplianceManagement
    OrganisationGovernance Purpose RightsFulfilment
  analytics: Analytics Purpose ServiceManagement ServiceMonitoring ServiceUsageAnalytics
  product_improvement: CustomerManagement CustomerRelationshipManagement
    ImproveExistingProductsAndServices ImproveInternalCRMProcesses IncreaseServiceRobustness
    InternalResourceOptimisation OptimisationForConsumer OptimisationForController
    OptimiseUserInterface ServiceOptimisation
  personalisation: Personalisation PersonalisedBenefits Purpose ServiceManagement
    ServicePersonalisation UserInterfacePersonalisation
  personalised_content: ProvideEventRecommendations ProvidePersonalisedRecommendations
    ProvideProductRecommendations
  advertising: Advertising Marketing Purpose SocialMediaMarketing
  direct_marketing: DirectMarketing HumanResourceManagement PersonnelHiring PersonnelManagement
    PublicRelations RecruitmentAdvertising SellProducts SellProductsToDataSubject ServiceManagement
    ServiceProvision
  personalised_ads: HumanResourceManagement Personalisation PersonalisedAdvertising PersonnelHiring
    PersonnelManagement PoliticalCampaign RecruitmentAdvertising RecruitmentTargetedAdvertising
    TargetedAdvertising
  assessment: Purpose ServiceAccessDetermination ServiceManagement
  credit_scoring: CustomerManagement CustomerSolvencyMonitoring
  employment: HumanResourceManagement PersonnelBehaviourMonitoring PersonnelHiring
    PersonnelManagement PersonnelMonitoring PersonnelOffboarding PersonnelOnboarding
    PersonnelPayment PersonnelPerformanceEvaluation PersonnelPerformanceManagement
    PersonnelPerformanceMonitoring PersonnelPerformancePrediction PersonnelPromotionManagement
    PersonnelTerminationManagement PersonnelWorkloadManagement RecruitmentApplicantBackgroundCheck
    RecruitmentApplicantCriminalBackgroundCheck RecruitmentApplicantInformationAuthentication
    RecruitmentApplicantSelection RecruitmentApplicationAnalysis RecruitmentApplicationManagement
    RecruitmentApplicationScreening RecruitmentInterviewAnalysis RecruitmentInterviewAssessment
    RecruitmentInterviewManagement RecruitmentInterviewScheduling RecruitmentManagement
  data_sale: Purpose SellDataToThirdParties SellInsightsFromData SellProducts ServiceManagement
    ServiceProvision
  other_purposes: CombatClimateChange CommercialPurpose Counterterrorism CustomerManagement
    CustomerRelationshipManagement DataAltruism DisputeManagement FulfilmentOfObligation
    ImprovePublicServices ImproveTransportMobility MemberPartnerManagement NonCommercialPurpose
    OrganisationGovernance OrganisationRiskManagement ProtectionOfIPR ProtectionOfNationalSecurity
    ProtectionOfPublicSecurity ProvideOfficialStatistics PublicBenefit PublicPolicyMaking Purpose
    RecordManagement Sector VendorManagement VendorPayment VendorRecordsManagement
    VendorSelectionAssessment
data:
  contact: Contact PersonalData Tracking
  name: External Identifying Name
  email_address: EmailAddress EmailAddressPersonal EmailAddressWork
  phone_number: TelephoneNumber
  home_address: City Domicile HomeLocation HouseNumber Locality Location PhysicalAddress PostalCode
    Region RoomNumber Street
  demographics: Demographic External PersonalData
  date_of_birth: Age AgeExact AgeRange BirthDate PhysicalCharacteristic
  gender: Gender PhysicalCharacteristic
  occupation: Behavioural CurrentEmployment DisciplinaryAction Education EducationExperience
    EducationQualification EducationTraining EmploymentHistory Job PastEmployment PerformanceAtWork
    Professional ProfessionalCertification ProfessionalEvaluation ProfessionalExperience
    ProfessionalInterview ProfessionalTraining Reference School Social WorkEnvironment
    WorkExperience WorkHistory
  language: Accent Dialect Language
  family: Divorce Family FamilyStructure MaritalStatus Marriage Offspring Parent PublicLife
    Relationship Sibling Social
  other_demographics: BirthCountry BirthPlace Citizenship Country HairColour Historical LifeHistory
    Location Nationality PhysicalCharacteristic PhysicalTrait Piercing PublicLife Social
    SocialStatus Tattoo Tracking
  identifiers: Identifier PersonalData Tracking
  user_id: External Identifying UID Username
  device_id: DeviceBased MACAddress
  ip_address: DeviceBased IPAddress
  device_fingerprint: BrowserFingerprint DeviceBased DigitalFingerprint
  government_id: External Identifying OfficialID Passport PersonalData VehicalLicenseNumber
    VehicalLicenseRegistration Vehicle VehicleLicense
  password: Authenticating Internal PINCode Password PersonalData SecretText
  sensitive: SensitivePersonalData
  ethnicity: EthnicOrigin Ethnicity External PersonalData PhysicalCharacteristic Race SkinTone
    SpecialCategoryPersonalData
  beliefs: GroupMembership Internal KnowledgeBelief Opinion PersonalData PhilosophicalBelief
    PoliticalAffiliation PoliticalOpinion Preference PublicLife Religion ReligiousBelief Social
    SocialNetwork SpecialCategoryPersonalData Thought TradeUnionMembership
  sexual_orientation: External Fetish PersonalData Proclivity Sexual SexualHistory SexualPreference
    SpecialCategoryPersonalData
  criminal_record: Criminal CriminalCharge CriminalConviction CriminalOffence CriminalPardon
    PersonalData Social
  other_sensitive: Vulnerability
  biometrics: Biometric External Identifying PersonalData SensitivePersonalData
    SpecialCategoryPersonalData
  face_scan: FacialExpression FacialPrint
  fingerprint: Fingerprint
  other_biometrics: Retina
  health: External Health HealthHistory HealthRecord IndividualHealthHistory MedicalHealth
    PersonalData PhysicalHealth SensitivePersonalData SpecialCategoryPersonalData
  weight: PhysicalCharacteristic Weight
  height: Height PhysicalCharacteristic
  disease_name: Disability FamilyHealthHistory MentalHealth
  medication: Prescription
  genetic_data: DNACode Genetic
  other_health: BloodType Disability DrugTestResult FamilyHealthHistory MentalHealth
  financial: Financial PersonalData
  credit_card: AccountIdentifier CreditCardNumber FinancialAccount PaymentCard PaymentCardExpiry
    PaymentCardNumber
  bank_account: AccountIdentifier BankAccount FinancialAccount FinancialAccountNumber
  purchase_history: Purchase PurchasesAndSpendingHabit Transaction Transactional
  credit_score: Credit CreditCapacity CreditRecord CreditScore CreditStanding CreditWorthiness
    Transactional
  income: Demographic External Income IncomeBracket Professional Salary Social Transactional
  other_financial: ApartmentOwned CarOwned FinancialStatus HouseOwned Insurance LoanRecord Ownership
    PersonalPossession Sale Tax Transactional
  location: CurrentLocation HomeLocation Location PersonalData Residency Tracking TravelHistory
    WorkLocation
  coarse_location: Country Demographic External Geographic
  precise_location: GPSCoordinate
  emails: Communication EmailContent PersonalData Social
  messages: Behavioural CallLog Communication CommunicationsMetadata External PersonalData
    PublicLife Social SocialMediaCommunication
  photos: External Identifying PersonalData Picture
  voice_recordings: Communication PersonalData Social VoiceCommunicationRecording VoiceMail
  documents: External PersonalData PersonalDocuments
  address_book: Acquaintance Association Connection Friend GroupMembership PersonalData Social
    SocialNetwork
  user_input: Communication PersonalData PubliclyAvailableSocialMedia Social SocialMedia
  browsing_history: Behavioural BrowserHistory BrowsingBehaviour BrowsingReferral External
    PersonalData
  app_interactions: Behavioural External LinkClicked PersonalData
  installed_apps: DeviceApplications DeviceBased DeviceSoftware PersonalData Tracking
  interest_profile: Dislike Favourite FavouriteColour FavouriteFood FavouriteMusic GroupProfile
    IndividualProfile Intention Interest Internal Like PersonalData Preference Profile
  other_activity: AuthenticationHistory Behavioural External PersonalData
    ServiceConsumptionBehaviour TVViewingBehaviour
  device_details: DeviceBased DeviceOperatingSystem DeviceSoftware PersonalData Tracking UserAgent
  privacy_choices: Internal PersonalData Preference PrivacyPreference
  other_data: Attitude Behavioural Character Demeanour Emotion External GeneralReputation Historical
    Household Identifying Interaction Internal KnowledgeBelief Mood PersonalData Personality
    PublicLife Reliability Social SocialBehaviour TechnicalKnowledge Tracking Vehicle VehicleUsage
processing:  # operations, by what they add to a policy
  disclosure: Disclose DiscloseByTransmission Display Disseminate Download Export MakeAvailable
    Share Tracking TrackingByThirdParty Transmit
  tracking: Tracking TrackingByFirstParty TrackingByThirdParty
  profiling: Profiling
  nothing: Access Acquire Adapt Aggregate Align Alter Analyse Anonymise Assess Collect Combine
    Consult Copy CrossBorderTransfer Delete Derive Destruct Erase Filter Format Generate Infer Match
    Modify Monitor Move Observe Obtain Organise Processing Pseudonymise Query Record Reformat Remove
    Restrict Retrieve Screen Store Structure Transfer Transform Use
legal_basis:  # with the GDPR extension's names for the points of Article 6(1)
  consent: Consent ExplicitlyExpressedConsent ExpressedConsent ImpliedConsent InformedConsent
    UninformedConsent A6-1-a A6-1-a-explicit-consent A6-1-a-non-explicit-consent
  legitimate_interest: LegitimateInterest LegitimateInterestOfController
    LegitimateInterestOfDataSubject LegitimateInterestOfThirdParty A6-1-f A6-1-f-controller
    A6-1-f-third-party
  necessity: Contract ContractPerformance EnterIntoContract LegalObligation VitalInterest A6-1-b
    A6-1-c A6-1-d
