guarded:
  description: Accepts only what a service needs, for a short time. Rejects advertising and selling data.
  preferences:
    - {purpose: service, data: [name, email_address, user_id, technical], retention_days: 30}
    - {purpose: payment, data: [name, credit_card], retention_days: 30}
  limits:
    - {purpose: advertising}
    - {purpose: data_sale}

everyday:
  description: Accepts ordinary use by apps, shops and doctors, if nothing is passed on. Rejects selling data.
  preferences:
    - {purpose: service, data: [contact, user_id, device_id, technical], retention_days: 1 year}
    - {purpose: payment, data: [contact, credit_card, purchase_history], retention_days: 1 year}
    - {purpose: medical, data: [name, blood_pressure, heart_beat, weight, height], retention_days: 1 year}
    - {purpose: security, data: [ip_address, device_id, technical], retention_days: 90}
  limits:
    - {purpose: data_sale}

open:
  description: Accepts ordinary use, and also statistics, tailored content and energy advice.
  preferences:
    - {purpose: service, data: [contact, identifiers, technical, coarse_location], retention_days: 2 years}
    - {purpose: payment, data: [contact, credit_card, purchase_history], retention_days: 2 years}
    - {purpose: analytics, data: [identifiers, technical, app_interactions], retention_days: 1 year, third_party: yes}
    - {purpose: personalisation, data: [user_id, activity], retention_days: 1 year}
    - {purpose: energy, data: [electricity_usage, gas_usage], retention_days: 1 year, level: 3}
