# What the words in a heading or a label say about it. Write them in lower case, without accents.
# A * stands for any letters and a # for any digits, within one word.

# Which way it flows
use: [
  consumption, consumed, usage, use, used, import, imported, imports, delivered, mains, aggregate,
  load, cons, offtake, inflow, electricity, electric, purchased, from grid, consommation, conso,
  soutirage, prelevement, "*verbrauch", "*bezug", "*verbruik", afname, levering, consumo, consumi,
  prelievo, prelevata, "*forbrug", "*forbruk", "*forbrukning", "*kulutus", zuzycie, "pobor", "pobran*",
  spotreba, odber, tarbimine, poraba, prejeta, potrosnja, fogyasztas, vetelezes, consum, uttag,
  צריכה, generalusage, controlledload, 1 8 0, 1 9 0, 1 29 0,
]
feed_in: [
  export, exported, exports, feed, feedin, received, return, returned, outflow, sold, to grid,
  generation, generated, surplus, production, produced, prod, solar, pv, yield, "*einspeis*",
  "*erzeugung", uberschuss*, injectie, injection, injecao, teruglever*, opwek*, productie, vertid*,
  excedent*, generacion, immess*, produktion, produksjon, tuotanto, oddan*, dodavka, vyroba,
  tootmine, proizvodnja, betaplalas, inmatning, הזרמה, "2 8 #",
  "2 9 #", "2 29 #",
]
# Derived from the consumption, or only a part of it
derived: [
  net, netto, saldo, reactive, reactiva, reactief, blind*, apparent, inductive, capacitive,
  per day, daily average, bierna, jalova, reattiva, reativa, reaktiv*,
  self consum*, eigenverbrauch, eigendeckung, autocons*, restnetzbezug, restverbrauch,
]
remark: [
  status, quality, qualitat, flag, estimated, "ersatzwert*", min, minimum, max, maximum, std,
  forecast, factor, co2, carbon, emissions, temperature, temp, voltage, frequency,
]
total: [total, totals, sum, overall, gesamt*, summe, totaal, totale, somme, whole, house, home,
  household, grid, site]
tariff: [
  off peak, offpeak, mid peak, on peak, peak, shoulder, day, night, low, high, normal, "t#",
  "tariff #", "tarif #", "rate #", ht, nt, hp, hc, hochtarif, niedertarif, tag, nacht, dag, dal,
  normaal, piek, jour, nuit, pleines, creuses, punta, llano, valle, "f#", 1 8 1, 1 8 2,
  general usage, generalusage, controlled load, controlledload,
]
phase: ["l#", "phase #", phase a, phase b, phase c, "fase #"]
gas: [gas, gaz, "gasver*", aardgas, erdgas, propane]
water: [water, wasser*, eau, agua, acqua]
money: [
  cost, costs, price, prices, spend, tax, vat, "*kosten", "*preis", betrag, "*prijs", bedrag, prix,
  cout, montant, precio, coste, importe, costo, "*pris", hinta, cena, eur, euro, euros, usd, gbp,
  chf, aud, cad, nzd, dkk, nok, sek, pln, czk, cent, cents, pence, dollars, per kwh,
]
# Money too, unless the heading has a unit, as "Charge (kWh)" has
payment: [charge, charges, amount, rate, bill, billed, fee, fees, due, balance]

# What kind of value it is
value: [value, values, reading, readings, read, energy, power, level, state, quantity, volume, active,
  valeur, "*wert", "*menge", energie, energia, valor, waarde, maengde]
filler: [in, of, the, per, interval, hour, half, hh, hourly, daily, actual, measured, metered,
  gemessene*, real, "#"]
counter: [counter, index, cumulative, cumulated, accumulated, lifetime, odometer, "*stand", "*standen"]
maybe_counter: [register, meter, total, reading, read]
power: [power, demand, puissance, vermogen, potencia]
sensor: [level, battery, temperature, temp, humidity, light]

# Times
time: [time, timestamp, ts, t, date, datetime, day, start, epoch, unix, seconds, sample, tstp, datum,
  zeit, zeitpunkt, horodate, fecha]
start: [start*, from, begin*, von, van, fra, fran, debut, desde, inicio]
end: [end, ending, ended, "enddat*", "endtime", enduhrzeit, endzeit*, to, until, stop, fin, bis, ende,
  tot, eind*, til, till, slut*, hasta, bill date]
hour: [hour, hr, hora, heure, stunde, uur, ora, godzina]
period: [period, periodo, settlement period, interval]
edited: [revision, updated, created, modified, exported, bill, billing, due]
length: [interval, duration, pas, length]
days: [days, number of days, days in bill, billing days, days billed]
utc: [utc, gmt]
footer: [total, totals, subtotal, sum, summe, gesamt, totaal, totale, somme, average, mean, min, max,
  account, number, year, annee, jahr, jaar]

# Whose readings they are
meter: [
  meter, metering, device, serial, za*hler, za*hlernummer, za*hlpunkt*, zp, compteur, mpan, mprn, nmi,
  prm, pdl, pod, ean, cups, esiid, icp, malepunkt*, meternummer, usage point,
]
home: [household, home, house, person, user, series, lclid, id, site, subject, participant, building,
  dataid, phone, flat, apartment]
account: [account, customer, zip, postcode]
number: [id, "no", nr, number, nummer, name, key, code, ref, identifiant, point]

# Columns of text that say what a row holds
label: [entity, type, channel, direction, register, sensor, grandeur, category, flow, fuel,
  commodity, measurement, metric, variable, "obis*", energierichtung]
unit: [unit, units, uom, unite, einheit, eenheid, "*enhed", "*enhet", unidad]
# What follows one of these is a name, as in "Block W"
place: [block, wing, phase, zone, tariff, sector, group, class, type, room]
