# Phrases that point to the vocabulary's terms. The model learns how far to trust each one.
#   a/b     either word            ..     a gap of up to six words
#   word*   any ending             NAME   any word of a group
#   ?       only a hint: the phrase often means something else
# Plurals, letter case, hyphens and British spelling make no difference.
# A phrase inside a longer one does not count, so "IP address" is not also an "address".

groups:
  AD: ad advert advertisement advertising advertise
  INFO: information data info detail record
  PRODUCT: service product site website app application platform feature offering software game
  KEEP: retain* retention keep kept stor* delet* eras* expir* hold held remov* anonymiz* purg* maintain*
  PERIOD: minute hour day week month year
  SHARE: share shared sharing disclose disclosed disclosing disclosure transfer transferred transferring
  SELL: sell selling sold resell rent rented renting
  TAILOR: personaliz* tailor* customiz* individualiz*
  IMPROVE: improv* enhanc* optimiz* refin*
  MEASURE: measur* analyz* analysis evaluat* assess* understand* gaug*
  PARTNER: partner provider vendor company network platform service agency

phrases:
  # Purposes
  medical: health care?, healthcare?, medical care/service/assistance, telehealth
  treatment: medical treatment, your treatment, treatment?, treat you
  diagnosis: diagnos* .. illness/disease/condition, medical diagnosis
  fitness_coaching: coaching?, fitness/workout/training goal/plan/recommendation/coaching/advice
  research: research, researcher?, survey?
  medical_research: medical/clinical/health/biomedical research/trial/study
  academic_research: academic/scientific/scholarly/university research*/study, scientific .. research
  payment: >-
    process*/complet*/facilitat*/handl*/fulfil*/collect/take/taking/execut* .. payment/transaction/purchase/refund,
    payment/transaction/card processing/processor, charge you/your, payment?, payment service/provider
  billing: billing?, bill you, invoic*, billing purpose, for billing
  service: >-
    provide/providing/deliver/delivering/operate/operating/offer/maintain*/run/administer* .. PRODUCT,
    provision/operation/delivery of .. PRODUCT, perform*/fulfil*/execut* .. contract/agreement?,
    fulfil* .. request
  app_functionality: >-
    functionality?, function/work/operate properly/correctly, enabl* .. feature/function*,
    strictly necessary, essential/functional/necessary cookie, PRODUCT to function/work,
    feature/enable/allow?
  account_management: >-
    creat*/manag*/administer*/maintain*/set/setting/register*/open/establish* .. account/membership?,
    account management/creation/administration/registration, keep you logged/signed, log/sign you in,
    account/registration/register?, logged/signed in?
  customer_support: >-
    customer/technical/user/client/product support/service/care/assistance, provid* support/assistance,
    respond*/answer*/reply*/handl*/resolv*/address .. inquiry/enquiry/question/request/query/complaint/comment,
    respond to you,
    support/assistance/inquiry/enquiry?
  communication: >-
    communicat* with you, contact/contacting/notify/notifying/inform you?,
    send/sending .. notification/notice/alert/update/reminder/confirmation/announcement,
    service/administrative/transactional .. message/email/emails/communication/announcement/notice,
    push notification, receipt?, updat*/inform* you .. status/change
  delivery: >-
    ship/shipping/shipment?, deliver*/fulfil*/ship/process/processing .. order/goods/package/parcel/prize,
    order fulfil*, courier,
    delivery?, delivery of .. product/goods/order
  navigation: driving/walking direction, maps and direction, turn by turn, route planning, navigation?
  remembering_choices: remember*/stor*/record/honor*/sav* .. consent/opt?
  security: >-
    security?, secure?, safety?, security purpose/reason/incident/threat,
    protect*/ensur*/maintain*/promot*/enhanc* .. security/safety/integrity, keep* .. safe/secure,
    protect*?, moderation?
  fraud_prevention: >-
    fraud*, abuse/spam/misuse?, debug*, troubleshoot*, money laundering,
    prevent*/detect*/investigat*/combat* .. abuse/spam/misuse/illegal/unlawful/malicious/crime/unauthorized,
    fix*/diagnos*/repair*/resolv*/identify*/correct .. bug/error/problem/issue,
    diagnos* .. problem/server/technical, technical issue/problem, bug/error/cheat*/illegal?
  identity_check: >-
    verify*/confirm*/check*/validat*/prove .. identity/age, identity/age/id verification/check,
    authenticat*, verification?, kyc, know your customer,
    verify*?, identify you?
  legal_compliance: >-
    comply*/compliance/meet/meeting/satisfy/fulfil* .. law/legal/regulat*/statutory/obligation,
    required/obliged/obligated/compelled/mandated .. law/legal*/regulation, legally required/obliged/obligated,
    legal/regulatory/statutory obligation/requirement/process/request/claim/proceeding/reason/compliance/duty/purpose,
    subpoena, court order, warrant, law enforcement, law require*, enforc* .. term/agreement/policy/right,
    defend/protect .. right?, government*/public/regulatory/tax authority/agency/request?,
    legal/law/regulatory/tax/accounting/dispute/court?, by law, judicial/governmental .. request/proceeding/order
  smart_home: smart/connected home
  home_automation: thermostat, home automation, control*/adjust* .. heating/light/lighting
  home_security: home security/monitoring, security camera?, burglar*
  energy: energy management, manag* .. energy
  energy_saving: save/saving/reduc* .. energy, energy saving/efficiency
  grid_planning: power/electricity/energy grid, grid planning/operator, demand response
  analytics: >-
    analytics, analytic/analytical, analysis/analyz*?, usage/traffic pattern/trend/analysis/statistic,
    MEASURE/monitor*/learn/track/study/know/see how .. use/used/interact*/navigat*/engag*,
    MEASURE/monitor* .. usage/use/trend/traffic/behavior
  content_measurement: >-
    MEASURE/monitor*/determin* .. performance/effectiveness/popularity .. content/PRODUCT/page,
    most/least popular, content performance/measurement
  audience_research: >-
    statistic/statistical, market/audience research/measurement/insight/analysis, count* .. visit/visitor,
    number of visitor/user/visit?, understand* .. audience/customer/user/visitor?, aggregate*?
  product_improvement: >-
    IMPROVE .. PRODUCT/experience/quality/performance/content/functionality/business, improve/improving/improvement?,
    develop/developing/build/test/testing .. PRODUCT, product/service development/improvement,
    research and development, make .. better,
    optimiz*?, new PRODUCT?
  personalisation: >-
    TAILOR?, TAILOR .. experience/PRODUCT, personalization/customization,
    remember*/save/store/storing .. preference/setting/language, experience .. TAILOR,
    preference?, your experience?
  basic_content: contextual/local/localized content
  content_profiling: profil* .. TAILOR content
  personalised_content: >-
    TAILOR/relevant .. content/feed/recommendation/result/suggestion, content .. TAILOR/relevant/interest,
    recommend*/suggest*?, recommend/suggest .. content/product/video/friend/people
  device_storage: >-
    cookie, web beacon, pixel?, pixel tag, local/web storage, clear gif, tracking technology/pixel,
    locally stored, flash object, shared object, sdk?, tracker?
  advertising: >-
    AD, advertiser?, AD purpose, marketing/AD PARTNER, marketer?
  ad_delivery: >-
    serve/serving/deliver*/display*/show/showing/present/place .. AD, AD serving/delivery/server
  basic_ads: contextual .. AD, non TAILOR/targeted AD, AD .. context?
  ad_measurement: >-
    MEASURE/track*/report*/effectiveness/performance/success .. AD/campaign/marketing,
    AD/campaign/marketing measurement/performance/effectiveness/reporting/attribution/analytics,
    attribution?, conversion tracking, frequency cap*,
    AD .. MEASURE/effectiveness
  direct_marketing: >-
    marketing, newsletter, direct marketing/mail, promotion/promotional/promote?, special/exclusive offer,
    marketing/promotional/commercial email/emails/communication/message/material/offer/content/information,
    send*/tell/inform/contact/notify .. offer/promotion/news, market .. PRODUCT/you,
    PRODUCT/offer .. may/might .. interest, telemarketing,
    marketing purpose, commercial prospecting, solicitation?, mailing/email list?, offer?, information about .. PRODUCT?, informed about?, sales call
  third_party_ads: >-
    third party AD/advertiser, AD network/exchange/partner/company, their own/direct .. marketing,
    their marketing/AD, sponsored content, adsense/doubleclick/admob,
    AD from/by .. third/other/partner, other/party/company .. serve .. AD, third party marketing, their own .. promotional/commercial
  ad_profiling: >-
    profil*/segment* .. AD/marketing, AD/marketing .. profil*/segment*, custom/lookalike/similar audience,
    audience/interest segment
  personalised_ads: >-
    TAILOR/target*/relevant/behavioral* .. AD, interest based, retarget*/remarket*, re target*/market*,
    AD .. TAILOR/target*/relevant/interest, AD personalization/targeting,
    AD .. based on, AD .. you?
  cross_app_tracking: >-
    across .. site/website/app/device/web/internet, cross context/device/site/app/service/contextual, over time and across,
    AD .. other/third .. site/website/app/platform, track* .. other/third .. site/website/app
  assessment: automated decision*?, eligibility?, background check/screening, risk assessment/scor*,
    decision .. significant*
  insurance_pricing: underwrit*, insurance premium/quote/rate/pricing, pric*/calculat* .. insurance/premium
  credit_scoring: creditworthiness, credit check/scoring/assessment/risk/worthiness/decision, assess* .. credit
  employment: >-
    job/employment applica*/candidate/opportunity, recruit*, hiring, apply*/application .. job/position/employment
  ai_training: >-
    train/training/trained/tune/tuning .. model/ai/algorithm/artificial/machine/llm, machine learning?,
    model/ai training, improv*/develop* .. ai/artificial/model?, artificial intelligence?,
    trained on, train/training?
  data_sale: >-
    rental/sale .. basis, engag* in .. sale/selling, our/this sale/selling, may/will/can be sold,
    SELL .. INFO/it/them/list/identifier/category/location/address/history, SELL your, SELL/sale .. yes, INFO .. sold/rented,
    SELL/sale or/and SHARE/rent/rented, SHARE or/and SELL, sold to, SELL/sale/sales?, sale/sales of .. INFO,
    consider*/constitut*/deem*/qualify/count/defin*/interpret*/amount .. sale/sales/selling/sell/sold,
    lease/trade/monetiz*?, license/licensed/licensing .. to?, monetiz* .. INFO, valuable/monetary consideration?, data broker?,
    in exchange/return for .. payment/money/fee/compensation

  # Data
  contact: contact INFO, contact?,
    mailing list?
  name: name, first/last/full/real/legal/given/family name, surname
  email_address: email address/id, email?, your email
  phone_number: phone/telephone/mobile/cell/fax/contact number, telephone/phone?
  home_address: >-
    postal/mailing/home/billing/shipping/street/physical/delivery/residential/business address, address?,
    zip/postal/post code?, postcode?
  demographics: demographic*, nationality/citizenship, protected classification/characteristic/class, veteran,
    zip code?
  date_of_birth: date/year/month of birth, birth date/year/day, birthday/birthdate/dob, birth month, age?, your age, age range/group
  gender: gender, sex
  occupation: >-
    occupation/profession, job title/role/function/history/position, employer?, education/educational?, resume/cv,
    employment/professional/education*/work/career INFO/history/status/experience/background/related/level
  language: language?, language preference/setting, preferred/browser language
  family: marital/relationship/family/parental/familial status, household size/composition, number of children, family member/INFO?
  identifiers: identifier, online/unique/persistent/personal identifier/id, cookie id/identifier
  user_id: >-
    username/nickname/alias/userid, user/screen/display/account/login name, handle?,
    user/account/customer/member/login/player id/identifier, customer/member/membership number, account number?, member name, uid
  device_id: >-
    device/AD/mobile/hardware/browser id/identifier/identification/token, idfa/imei/udid/aaid/gaid/idfv/uuid/imsi,
    mac address, serial number, android id, device .. identifier?
  ip_address: ip, ip/protocol address, internet protocol
  device_fingerprint: device/browser/digital fingerprint*, fingerprinting, browser/device type or fingerprint
  credentials: credential?, proof of identity/address, authentication INFO/token
  government_id: >-
    passport, driver/driving license, social security/insurance, ssn, government issued/id/identifi*,
    national/tax/taxpayer/state/photo id/identification/identity/insurance, identity/identification/id card/document,
    tax number
  password: password/passcode, login/log/account/access credential, security question, pin?,
    account log in, log in INFO/credential
  sensitive: sensitive .. INFO?, special category
  ethnicity: race/racial/ethnic*, national origin
  beliefs: religio*, political opinion/view/belief/affiliation, philosophical, political?, union membership
  sexual_orientation: sexual orientation/preference/life, sex life, sexuality
  criminal_record: criminal record/history/conviction/background/offence/offense, conviction
  biometrics: biometric*, voiceprint, voice print, iris/retina*/palm,
    voice/speaker recognition/authentication
  face_scan: >-
    face/facial scan/recognition/geometry/template/image/feature/INFO/id/print/map*, faceprint, scan/geometry .. face,
    selfie?,
    face/facial detection/authentication/verification/estimation, face/facial?
  fingerprint: fingerprint, finger print, touch id
  body_movement: head/hand/eye/body movement/tracking/position, gait
  health: >-
    health?, medical?, health/medical/healthcare INFO/condition/history/status/insurance/related, disability,
    mental/physical/reproductive/sexual/your health, pregnan*, healthkit, allerg*, menstrua*, dietary?, symptom, phi, patient INFO
  blood_pressure: blood pressure
  heart_beat: heart rate/beat, heartbeat/pulse/ecg
  weight: weight, bmi
  height: height
  disease_name: disease/illness, diagnoses, your diagnosis
  medication: medication/prescription/medicine
  genetic_data: genetic*/dna/genom*
  sleep: sleep*
  fitness: fitness/exercise/workout INFO/activity/level, step count, workout, fitness?, calorie, physical activity
  financial: financial INFO/account/status/situation, financial?, billing INFO, wallet address, tax INFO,
    billing?, wallet?
  credit_card: >-
    credit/debit/payment/bank card, card number/INFO, payment INFO/method/instrument, cvv,
    payment?, expiration/expiry date?
  bank_account: bank/banking account/INFO, iban, routing number, sort code
  purchase_history: >-
    purchase/purchasing/order/transaction*/payment/shopping/booking history/INFO/behavior/habit/activity,
    commercial information, product/item/service/goods .. purchased/bought/ordered, purchase/transaction?
  credit_score: credit score/rating/history/report/INFO
  income: income/salary/earning/wealth, net worth
  location: location?, geolocation, geo location, location/geolocation/geographic* INFO, your/device/geographic* location, whereabouts,
    location service?, located?
  coarse_location: >-
    approximate/general/coarse/rough/imprecise/estimated .. location/geolocation/area, city/country/region?,
    non precise, location .. ip?, ip .. location/geolocation?, city level
  precise_location: >-
    precise/exact/specific/accurate/detailed .. location/geolocation/position, gps, latitude/longitude,
    real time .. location/geolocation, location service?, cell tower, geographic/location coordinate,
    global positioning, live/current location?, location .. precise
  content: user/generated/your content, content .. upload*/post*/creat*/submit*
  emails: content .. email/emails, your emails, email content, emails?,
    email INFO/body/inbox, inbox?
  messages: >-
    chat/text/private/direct/instant message?, message?, chat?, content .. message/communication, message/chat content/log/history,
    your message
  photos: photo/photograph/picture, image/avatar?,
    camera?
  videos: video?, video recording/footage, cctv,
    webcam/camera?
  voice_recordings: >-
    voice/audio/call/sound recording/INFO/command/input/message/clip, audio/voice/microphone?, record* .. call,
    call .. recorded
  music_files: music/audio file
  documents: document/file/attachment?, file/document .. upload*,
    doc/spreadsheet
  calendar: calendar
  address_book: address/phone book, contact/friend list, contacts, phonebook
  user_input: >-
    comment/post/review/feedback/rating?, survey response/answer, response/answer .. survey, prompt?,
    your comment/post/review/feedback,
    you submit/post?
  support_requests: >-
    support request/ticket/inquiry/INFO/interaction, transcript?, correspondence, communication/interaction with us,
    you contact/email/call .. us/support?
  activity: >-
    usage/activity/behavioral INFO, online/network/internet/your/user activity/behavior, activity/usage?,
    INFO .. your use, INFO .. how you use, log INFO/file?, viewing/watch/listening history,
    reading/viewing/usage/browsing habit/pattern, track* you/your?, behavior?, your use of?, how you use/interact?, traffic INFO
  browsing_history: >-
    browsing/browser/web/navigation history/activity/behavior/INFO/habit/pattern, clickstream, click stream,
    page/site/website/webpage/url .. visit/visited/view/viewed/browse*, refer* .. url/page/site/website, referrer,
    page view, url?,
    browse/browsing?, visit?, entry/exit page, page .. request*
  search_history: search history/query/term/INFO/request/keyword, search/searched?, your search, you search*
  app_interactions: >-
    click/clicked/tap/scroll*/keystroke/mouse?, interaction?, interaction/interact*/engag* with .. PRODUCT/content/email/emails,
    feature .. use/used, link .. click*, time spent, duration/length/time of .. visit/session, open/opened .. email/emails,
    email/emails .. open/opened, action .. take/taken
  ad_interactions: >-
    AD .. click*/view/viewed/seen/saw/interact*/shown, interact*/click*/engag*/respon*/viewed .. AD, impression?
  gameplay: gameplay, match history, playtime, game play/progress/INFO/activity/statistic/score, achievement?
  installed_apps: extension .. installed, installed app/application/software, app/application/software .. installed,
    app on .. device/phone
  interest_profile: inference, inferred/infer?, your interest, interest?, hobby, preference?
  technical: technical INFO, log INFO/file, server log, diagnostic INFO, telemetry,
    log/logging?
  device_details: >-
    operating system, os, browser/device/hardware/computer/phone type/version/model/INFO/setting/characteristic/configuration/attribute/name/manufacturer,
    type/kind/model/version of .. browser/device/computer, user agent, screen resolution/size, isp,
    internet service provider, mobile carrier/network, INFO about/from .. device/computer/browser, browser?, time zone?,
    device/computer?, domain name/server?, platform type, network INFO
  crash_logs: crash*, stack trace, error log/report/INFO/message
  performance_data: performance INFO/metric/log, diagnostic?, load/response/loading time, latency
  privacy_choices: consent/privacy/cookie/marketing/communication choice/preference/status/record?,
    record of .. consent/choice, privacy setting?
  home: smart home INFO
  electricity_usage: electricity/energy/power use/usage/consumption, smart meter, meter reading/INFO
  gas_usage: gas use/usage/consumption
  water_usage: water use/usage/consumption
  indoor_climate: temperature?, humidity, air quality, indoor/room temperature
  motion: motion sensor/detect*/INFO,
    motion?
  presence: occupancy, you are home, you are at home,
    someone/anyone is home, at home?
  appliance_use: appliance
  surroundings: room scan/layout, scan .. room, floor plan, surroundings
  phone_sensors: sensor INFO/reading, sensor?, gyroscope/barometer/magnetometer
  accelerometer: accelerometer
  battery_level: battery

  # Other companies or authorities get the data.
  third_party: >-
    SHARE .. party/partner/provider/vendor/affiliate/company/advertiser/authority/contractor/processor/other,
    we .. SHARE, SHARE?, third party?, service provider?, partner/vendor/affiliate/contractor/advertiser/subsidiary/subprocessor?,
    merger/acquisition/bankruptcy, sale/sell/sold/transfer .. asset/business?, google analytics,
    provid*/give/given/pass*/send/sent/releas*/sell/sold/rent/available/reveal* .. third/partner/advertiser/vendor/affiliate/authority,
    party/partner/advertiser/provider/vendor/network .. collect/place/set/receive/access,
    provid*/give/given/pass*/send/sent/transmit*/report*/forward*/releas* .. to?, processor/recipient/advisor/auditor/insurer/sponsor/reseller/authority/licensee?, on our behalf, other/outside/another/related/group/affiliated/unaffiliated company/organization/entity/business?, law enforcement?, google/facebook/stripe/paypal/twitter/amazon/microsoft?, SELL?, AD network/server/company, transmit*?

  # The data is kept for a stated time.
  retention: >-
    KEEP .. PERIOD, KEEP .. for/after/within .. PERIOD, KEEP .. indefinite*/forever/until/while, KEEP .. as long,
    duration/lifetime/life/lifespan/period/long .. PERIOD, for/after/within/to .. PERIOD?, PERIOD .. KEEP,
    duration/life/lifetime of .. account/membership/relationship, indefinite*/forever?

  # These point to no term, but tell the model what kind of sentence it is reading.
  idiom: >-
    company/brand/file/business/product/host name, web/website/url/following address, health and safety,
    contact us, by/via/through email/phone/telephone, email us, cookie policy/notice/statement,
    legitimate/public/vital/best interest, age of, years of age, point of sale, sales tax/team/representative,
    trade secret/mark, public health, in the name,
    not sell/share my, not sell or share my, out of the sale/selling, out of sale/sales/selling,
    non precise, we face, you face, face to face, health or safety, mental health of, health authority, life or health
  rights: right to/of, request that, you .. request/ask/object, opt/opting out, unsubscrib*, withdraw* .. consent, do not sell .. my, may/can .. exercise
  choice: >-
    you can/may .. disable/block/manage/control/adjust/change/reset/delete/limit/stop/refuse/decline/turn/update/edit,
    turn/turning off, not wish/want, browser/device setting
  pointer: more information/detail, learn/read/find more, please see/refer/visit/review, this .. policy/notice/statement
  definition: mean/defined/define/definition, is/are small, is a small, refer to
  receiving: receiv*/obtain*/collect .. from .. party/partner/provider/source, with us, to us, provide us
  children: child/children/minor/teen/parent/parental/guardian, under .. 13/16/18/thirteen/sixteen
  business_sale: >-
    merger/acquisition/bankruptcy/reorganization/asset/acquired/merge,
    SELL/sale/transfer .. business/company, business/company .. sold
  policy_change: chang*/updat*/revis*/amend*/modif* .. policy/notice/statement, material/significant change, make .. change
  hypothetical: were/should we, if we .. ever/decide/start/begin, in the future, business that
  verifying_request: verif*/confirm*/submit*/deny/fulfil* .. request, before .. request, authorized agent, verifiable
  safeguards: safeguard*, contractual clause, adequa*, unauthorized .. access, security/organizational .. measure
  other_policy: their/own/party/provider .. policy/practice, not .. responsible/liable
  sale_opt_out: not sell .. my, opt/opting out .. sale/sales/selling
  way: click*/use/using/select*/via/through/follow* .. link/form/button, footer, visit*/click* .. here/page/center/portal
  keeping: KEEP
  answering: respond*/response/request/notice/appeal/age
  period: >-
    PERIOD, indefinite*/forever/ever/perpetu*/permanently/never/until/while,
    as long, duration/life/lifetime of, time limit, no expir*
