# Exports whose layout is known. The first one is used whose `header` columns a table all has.
# Give only the parts that the file does not show itself; the others are worked out as usual.
#
#   time, end, home, meter, labels   lists of columns
#   channel   a list of channels. All that match are added up.
#   stamp, kind, timezone, holds     as in `Layout`
#   unit, dates                      used only where the file itself leaves them open
#
# Letter case, accents and punctuation do not matter, and * stands for any text.

- name: Enedis daily index
  header: [Horodate, EAS T]
  channel: [EAS T]
  kind: counter
  timezone: Europe/Paris

- name: Enedis load curve
  header: [Horodate, Valeur]
  time: [Horodate]
  channel: [Valeur]
  stamp: end
  timezone: Europe/Paris

- name: EDF load curve
  header: [Date et heure de relève par le distributeur, Puissance atteinte (W)]
  stamp: end
  dates: day-first

- name: EDF index
  header: [Date de relevé de l'index, Type d'index]
  dates: day-first

- name: EDF daily use
  header: [Date de consommation, Nature de la donnée]
  dates: day-first

- name: Home Assistant history
  header: [entity_id, state, last_changed]
  labels: [entity_id]
  holds: true

- name: Home Assistant energy dashboard
  header: [entity_id, type, unit]
  labels: [type, entity_id]
  channel: [grid_consumption sensor*]
  stamp: start

- name: Low Carbon London
  header: [LCLid, KWH/hh (per half hour)]
  stamp: start

- name: Netz NÖ
  header: [Messzeitpunkt, "*(kWh)"]
  stamp: end

- name: Ebner Strom
  header: [Zeitstempel String, Obiscode]
  stamp: end

- name: IKB
  header: [Datum, AT005100*]
  stamp: end

- name: Stromnetz Graz
  header: [Ablesezeitpunkt, Verbrauch*]
  unit: kWh

- name: Spanish distributors
  header: [CUPS, Fecha, Hora, "*kWh"]
  channel: [AE_kWh, Consumo_kWh]
  stamp: end
  dates: day-first

- name: e-distribuzione
  header: [Giorno, "00:00-00:15"]
  unit: kWh
  dates: day-first

- name: Portale Consumi
  header: [pod, data_lettura, ea1]
  unit: kWh
  dates: day-first

- name: Fluvius
  header: [EAN*, Register, Volume]
  dates: day-first

- name: ESB Networks
  header: [MPRN, Read Value, Read Date and End Time]
  dates: day-first

- name: Smart Meter Texas
  header: [USAGE_DATE, USAGE_START_TIME, USAGE_KWH]
  dates: month-first

- name: Opower (PG&E and others)
  header: [TYPE, DATE, START TIME, END TIME, COST]
  dates: month-first

- name: Eversource bills
  header: [Read Date, Usage, Number of Days, Usage per day]
  dates: month-first

- name: Eversource gas bills
  header: [End Date, Days In Bill, Usage (Therms)]
  channel: [Usage (Therms)]
  dates: month-first

- name: DSMR-reader
  header: [Electricity 1*, Electricity 2*]
  unit: kWh

- name: HomeWizard P1 meter
  header: [time, Import T1 kWh, Import T2 kWh]
  kind: counter

- name: HomeWizard gas meter
  header: [time, Total gas used]
  kind: counter
  unit: m3

- name: HomeWizard water meter
  header: [time, water usage dl]
  kind: counter

- name: Engie (Netherlands)
  header: [Datum, EAN, Verbruik, Type, Piek]
  unit: kWh

- name: Greenchoice
  header: [OpnameDatum, StandNormaal, StandDal]
  unit: kWh

- name: New Zealand retailers (EIEP13A)
  header: [ICP, Register, Read period start]
  labels: [Register]
  channel: [import*]
  dates: day-first

- name: Victorian distributors
  header: [NMI, CON/GEN, DATE]
  unit: kWh
  dates: day-first

- name: AGL
  header: [NMI, RegisterCode, ProfileReadValue]
  unit: kWh
  dates: day-first

- name: Origin Energy
  header: [Usage Type, Amount Used, From (date/time)]
  unit: kWh

- name: Southern California Edison
  header: [Energy Consumption time Period Start, Delivered]
  unit: kWh
  dates: month-first

- name: San Diego Gas & Electric
  header: [Meter Number, Date, Start Time, Duration, Consum*]
  dates: month-first

- name: Fingrid Datahub
  header: [Mittauspisteen tunnus, Alkuaika, Määrä*]
  meter: [Mittauspisteen tunnus]
  stamp: start

- name: Moj elektro
  header: [Časovna značka, Energija A+]
  channel: [Energija A+]
  unit: kWh
  stamp: end

- name: Israel Electric Corporation
  header: [תאריך, מועד תחילת הפעימה]
  unit: kWh
  stamp: start
  dates: day-first

- name: Mint Énergie
  header: [Category, HP, HC]
  unit: kWh
  dates: day-first

- name: Tesla app
  header: [Date time, Home (k*), Grid (k*)]
  channel: [Home (k*)]

- name: Shelly Pro 3EM
  header: [timestamp, a_total_act_energy]
  channel: [a_total_act_energy, b_total_act_energy, c_total_act_energy]
  unit: Wh
  kind: amount

- name: Emporia Vue
  header: [Time Bucket*, "*Mains_A (k*"]
  channel: ["*Mains_A (k*", "*Mains_B (k*", "*Mains_C (k*"]
  stamp: start
  dates: month-first

- name: Sense
  header: [DateTime, Device ID, Name, Avg Wattage, kWh]
  home: [none]
  labels: [Name]
  channel: [Total Usage kWh]
  stamp: start

- name: SolarEdge
  header: [Time, Consumption Meter E (*]
  channel: [Consumption Meter E (*]

- name: Vattenfall (Netherlands)
  header: [Datum, Tijd, Meterstand levering (*, Verbruik (*]
  stamp: start
  dates: day-first
